"""A sealed homework's task: choose a level by cross-validation, on a sample drawn in secret."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from components.classroom.choosing import goal_path
from components.classroom.homework.key import Results
from components.figures import theme
from components.figures.estimate import error_top
from components.figures.path_chart import PathChart
from components.figures.traces import band
from components.framework.answers import ANSWERS, without_answers
from components.framework.findings import Path
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.picture import Figure, Frames, Picture
from components.framework.settings import VIEW, Seed
from components.framework.study import Progress
from components.framework.values import LinkValues
from components.framework.wording import number
from components.labs.catalogue import LABS
from components.labs.simulations import SEED, TASK
from components.questions.exercise import require
from core.checks import InputError
from core.language import ENGLISH, N_, speaking, tr

# These views show only the truth, so their task is set in the one that cross-validates.
BY_TRUTH_ALONE = {
    "classification": ("boundary", "compare", "mistakes", "probe"),
    "regression": ("fit",),
}
CHOOSING = Link(LABS["cross-validation"], {VIEW.key: "choose"})
NO_TASK = N_(
    "This view has no choice that cross-validation could guide. To seal a homework, open a model "
    "with a slider in Classification or Regression, or a view that cross-validates a simulation."
)
NO_SPREAD = N_(
    "This view’s estimate has no standard error to mark by. Use one that draws it as a band."
)
CAPTION = N_(
    "The estimate comes from cross-validation on your own sample. The true test error comes with "
    "your mark."
)


class SecretSeed(Seed):
    """A link's billion seeds could all be tried against a student's points in an afternoon."""

    def parse(self, text: str) -> int:
        return int(text)


def task_at(link: Link) -> Link:
    """The view in which a link's task is set, with no seed and no level. Or why there is none."""
    link = _cross_validating(link.bare())
    if SEED.key not in link.settings or any(it.kept_in != "query" for it in link.lab.settings):
        raise InputError(tr(NO_TASK))
    link = link.without([key for key, it in link.settings.items() if isinstance(it, Seed)])
    scene = link.lab.scene(link.texts, draft=True)
    link, controls = link.without([scene.frames.key]), scene.ask.controls()
    for key, text in link.texts.items():
        setting, control = link.settings[key], controls[key]
        taken = control["given"] and control["value"] == setting.format(setting.parse(text))
        if not (taken or control["hidden"]):
            said = N_("A sealed homework cannot have {key} = {text} with these settings.")
            if "rule" in control:
                said = N_("A sealed homework cannot have {key} = {text}: it must be {rule}.")
            raise InputError(tr(said, key=key, text=text[:30], rule=control.get("rule")))
    _paths(scene)
    return link


def _cross_validating(link: Link) -> Link:
    values, name = LinkValues(link.lab.settings, link.texts), link.lab.name
    if link.lab is CHOOSING.lab and values[VIEW] == "folds":
        return link.changed(CHOOSING.texts)
    if values[VIEW] not in BY_TRUTH_ALONE.get(name, ()):
        return link
    # The two labs have defaults of their own.
    spelt = {key: values.text(key) for key in ("model", "data", "noise", "n")}
    shared = link.only(CHOOSING.settings).texts
    return CHOOSING.changed({**spelt, **shared, **CHOOSING.texts, TASK.key: name})


def _paths(scene: Scene) -> tuple[Path, Path]:
    """What she has to go by, and the truth."""
    estimate, truth = scene.picture.paths.get("estimate"), goal_path(scene)
    if not (estimate and truth and truth.answer and truth.better == estimate.better == "low"):
        raise InputError(tr(NO_TASK))
    if not estimate.along.key == truth.along.key == scene.frames.key:
        raise InputError(tr(NO_TASK))
    return estimate, truth


@dataclass(frozen=True)
class Drawn:
    """One sample. Only `frames` is for the student."""

    scene: Scene
    results: Results
    start: str  # a level that earns nothing

    @property
    def frames(self) -> Frames:
        """The chart is drawn afresh, since the truth shaped the axis and labels of the view's."""
        (estimate, _), key = _paths(self.scene), self.scene.frames.key
        errors, values = estimate.standard_errors, estimate.values
        assert errors is not None
        train = self.scene.picture.paths.get("train-error")
        curves = [train, estimate] if train else [estimate]
        levels, name = np.array(estimate.along.levels, float), tr("± 1 standard error")
        doubt = band(levels, values - errors, values + errors, theme.ESTIMATE_TINT, name)
        chart = PathChart(
            estimate.along,
            curves,
            tr("Error"),
            error_top(*(it.values for it in curves)),
            beneath=[doubt | {"showlegend": True}],
            id="estimate-curve",
            title=tr("Cross-validation on your sample"),
            ringed=[],
        )
        shown = without_answers(self.scene.frames, ANSWERS).pictures

        def picture(index: int, level: str) -> Picture:
            figures = [it for it in shown[level].cards if isinstance(it, Figure)]
            fits = [it for it in figures if all(pointer.x != key for pointer in it.pointers)]
            cards = [*(replace(it, pointers=()) for it in fits[:1]), chart.at(index)]
            hint = tr("± {se} standard error", se=number(errors[index]))
            found = [*([train.at(index)] if train else []), estimate.at(index, hint=hint)]
            return Picture([replace(it, table=None) for it in cards], tr(CAPTION), found)

        return Frames(key, {it: picture(at, it) for at, it in enumerate(self.results.levels)})


def drawn(task: Link, secret: str, tolerance: float, progress: Progress | None) -> Drawn | Progress:
    """One batch of the work. It is Unfair if a guess would pass as often as not."""
    settings = [
        SecretSeed(it.key, it.label) if isinstance(it, Seed) else it for it in task.lab.controls()
    ]
    seeds = {
        it.key: str(int.from_bytes(hashlib.sha256(f"{secret} {it.key}".encode()).digest()[:16]))
        for it in settings
        if isinstance(it, Seed)
    }
    lab = replace(task.lab, controls=lambda: settings)
    scene = lab.scene({**task.texts, **seeds}, progress=progress)
    if scene.ask.study.pending:
        return scene.ask.study.pending
    estimate, truth = _paths(scene)
    if estimate.standard_errors is None:
        raise InputError(tr(NO_SPREAD))
    require(np.isfinite([estimate.values, estimate.standard_errors, truth.values]).all())
    seen = [round(float(value), estimate.decimals) for value in estimate.values]
    lowest = np.equal(seen, min(seen))
    with speaking(ENGLISH):
        symbol, names = str(estimate.along.column), [*map(estimate.along.name_at, range(len(seen)))]
    results = Results(
        symbol=symbol,
        log=estimate.along.log,
        levels=list(scene.frames.pictures),
        names=names,
        estimates=seen,
        standard_error=round(float(estimate.standard_errors[lowest].max()), estimate.decimals),
        truths=[float(f"{value:.6g}") for value in truth.values],
    )
    key = results.key(tolerance)
    passes = [outcome.right for outcome in key.outcomes]
    require(2 * sum(passes) < len(passes) and not passes[key.start])
    return Drawn(scene, results, results.levels[key.start])
