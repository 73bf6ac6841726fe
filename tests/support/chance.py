"""Links made at random from a lab's own controls."""

from functools import cache

from components.framework.settings import Choice, Seed, Slider, Switch
from components.labs.catalogue import LABS


def random_texts(lab, fixed, chance):
    """Allowed values, often extreme. Choices come first: they can change the other controls."""
    texts = dict(fixed)
    for kinds in (Choice, Choice, (Slider, Switch, Seed)):
        controls = controls_at(lab.name, *texts.items()) if dynamic(lab) else {}
        for setting in lab.settings:
            state = controls.get(setting.key) or setting.control_state()
            if isinstance(setting, kinds) and setting.key not in texts:
                if isinstance(setting, Slider):
                    ladder = state["ladder"]
                    texts[setting.key] = str(
                        chance.choice([ladder[0], ladder[-1], chance.choice(ladder)])
                    )
                elif not isinstance(setting, Choice):
                    texts[setting.key] = str(
                        chance.randrange(2 if isinstance(setting, Switch) else 99)
                    )
                elif options := list(dict(state.get("options") or setting.options)):
                    texts[setting.key] = chance.choice(options)
    return texts


@cache
def controls_at(name, *texts):
    return LABS[name].scene(dict(texts), draft=True).ask.controls()


def dynamic(lab):
    return any(isinstance(setting, Choice) and not setting.options for setting in lab.settings)
