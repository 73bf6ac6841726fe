"""The estimate beside the truth at every flexibility, and what each rule's pick really costs."""

from dataclasses import replace
from functools import cache, partial

from components.figures import theme
from components.figures.estimate import estimate_chart, picks
from components.figures.simulated import space_of
from components.framework.ask import Ask
from components.framework.elements import button, coloured, el, table
from components.framework.findings import Quantity
from components.framework.picture import Columns, Element, Frames, Panel, Picture
from components.framework.wording import number, sentences
from components.labs.cross_validation.trial import Trial
from components.teaching.flexibility import knob_slider
from components.teaching.verdicts import beats_the_slider, gap
from core.language import N_, tr


def choosing_view(ask: Ask) -> Picture | Frames:
    trial = Trial(ask)
    flexibility, sample, space = trial.flexibility, trial.sample, space_of(trial.population)
    train, test, classes = trial.train.values, trial.test.values, bool(sample.classes)
    title = tr("{method}: the estimate and the truth", method=trial.chosen.name)
    chart = estimate_chart(
        flexibility, train, trial.estimate, classes=classes, test=test, title=title
    )
    fit = flexibility.model.at(flexibility.drawn).fit(sample)
    values, dots = cache(lambda: fit.predict(space.grid)), space.points(sample, opacity=0.7)
    choosing = len(flexibility.levels) > 1 and flexibility.complete and trial.estimated
    panels = [_costs(trial)] if choosing else []
    caption, costs = _verdict(trial)

    def drawing(index: int) -> Columns:
        title = tr("{fit}, fitted to all points", fit=flexibility.title_at(index))
        alt = tr("All {n} points, and the fit to them.", n=trial.n)
        fitted = space.figure(
            "fit", title, alt, values()[flexibility.drawn_at(index)], sample, dots
        )
        return [replace(chart.at(index), width=1.2), [fitted, *panels]]

    def picture(index: int) -> Picture:
        found = [trial.train.at(index), *trial.quantities(index), *costs]
        typed = tr(
            "The typed {level} has a lower estimate still.", level=flexibility.name_at(index)
        )
        beaten = beats_the_slider(flexibility, index, trial.estimate.mean)
        said, code = sentences(caption, typed if beaten else ""), trial.script(index, found)
        return Picture(
            partial(drawing, index),
            said,
            found,
            fit.notices,
            code,
            takeaway=partial(trial.takeaway, index),
        )

    return flexibility.frames(picture)


def _costs(trial: Trial) -> Panel:
    flexibility, test = trial.flexibility, trial.test.values
    best, knob = flexibility.best(test), flexibility.family.knob
    assert knob is not None

    def row(rule: str, colour: str, place: int, secret: bool = False) -> list[Element]:
        level = {knob.key: knob_slider(knob).format(flexibility.levels[place])}
        pick = button(flexibility.name_at(place), level, class_="link")
        return [
            coloured(rule, colour),
            el("span", pick, answer="test" if secret else None),
            el("span", number(test[place]), answer="test"),
            el("span", f"+{number(gap(test[place], test[best]))}", answer="test"),
        ]

    chosen = picks(trial.train.values, trial.estimate, flexibility.places)
    rows = [row(pick.rule, pick.colour, pick.place) for pick in chosen]
    rows.append(row(tr("Knowing the truth"), theme.TEST, best, secret=True))
    header = [tr("Rule"), tr("Picks"), tr("True error"), tr("Cost")]
    return Panel("picks", tr("What each pick really costs"), [table(header, rows, "compact")])


def _verdict(trial: Trial) -> tuple[str, list[Quantity]]:
    """The caption, and what it says that the picks by the estimate and by training error cost."""
    flexibility, test, name = trial.flexibility, trial.test.values, trial.flexibility.name_at
    if len(flexibility.levels) == 1:
        said = N_(
            "{fit} has no flexibility to choose. Its error is estimated at {estimate}, and is "
            "truly {test}."
        )
        return tr(said, fit=name(0), estimate=trial.mean.at(0), test=trial.test.at(0)), []
    pick, eager, best = map(flexibility.best, (trial.mean.values, trial.train.values, test))
    cost, overfit = (
        Quantity(key, gap(test[at], test[best]), tr("Cost"), shown=False, answer="test")
        for key, at in (("estimate-cost", pick), ("training-cost", eager))
    )
    outcome = N_("That is truly the best.") if pick == best else N_("That is as good as the best.")
    if cost.value:
        outcome = N_("That costs {cost} more than the best, {best}.")
    by_training = N_("Training error would pick {level}, at no cost.")
    if overfit.value:
        by_training = N_("Training error would pick {level}, at a cost of {cost}.")
    return sentences(
        tr("Of the slider’s values, the estimate is lowest at {level}.", level=name(pick)),
        tr(outcome, cost=cost, best=name(best)),
        tr(by_training, level=name(eager), cost=overfit),
    ), [cost, overfit]
