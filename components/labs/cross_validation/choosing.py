"""The estimate beside the truth at every flexibility, and what each rule's pick really costs."""

from dataclasses import replace

from components.figures import theme
from components.figures.estimate import estimate_chart, picks
from components.figures.simulated import space_of
from components.framework.ask import Ask
from components.framework.elements import button, coloured, el, table
from components.framework.picture import Element, Figure, Frames, Panel, Picture, Readout
from components.labs.cross_validation.trial import TRIAL_RESULTS, Trial
from components.teaching.flexibility import knob_slider
from components.teaching.scripts import script
from components.teaching.verdicts import beats_the_slider, gap
from components.teaching.wording import number


def choosing_view(ask: Ask) -> Picture | Frames:
    trial = Trial(ask)
    flexibility, errors, classes = trial.flexibility, trial.errors, bool(trial.sample.classes)
    title = f"{trial.chosen.name}: the estimate and the truth"
    chart = estimate_chart(
        flexibility, errors.train, trial.estimate, classes=classes, test=errors.test, title=title
    )
    space = space_of(trial.population)
    fit = flexibility.model.at(flexibility.drawn).fit(trial.sample)
    values, dots = fit.predict(space.grid), space.points(trial.sample, opacity=0.7)
    costs = (
        [_costs(trial)]
        if len(flexibility.levels) > 1 and flexibility.complete and trial.estimated
        else []
    )

    def picture(index: int) -> Picture:
        name = flexibility.title_at(index)
        traces = space.with_fit(values[flexibility.drawn_at(index)], dots)
        alt = f"All {trial.n} points, and the fit to them: {name}."
        figure = Figure("fit", f"{name}, fitted to all points", alt, traces, space.layout)
        train = number(errors.train[index])
        training = Readout("train-error", "Training error", train, theme.TRAIN, "on seen points")
        return Picture(
            [replace(chart.at(index), width=1.2), [figure, *costs]],
            _caption(trial, index),
            [training, *trial.readouts(index)],
            fit.notices,
            script(trial.code_at(index), {"Training error": "errors.train[0]", **TRIAL_RESULTS}),
        )

    return flexibility.frames(picture)


def _costs(trial: Trial) -> Panel:
    flexibility, test = trial.flexibility, trial.errors.test
    best, knob = flexibility.best(test), flexibility.family.knob
    assert knob is not None

    def row(rule: str, colour: str, place: int, secret: bool = False) -> list[Element]:
        pick = button(
            flexibility.name_at(place),
            {knob.key: knob_slider(knob).format(flexibility.levels[place])},
            class_="link",
        )
        return [
            coloured(rule, colour),
            el("span", pick, answer="test" if secret else None),
            el("span", number(test[place]), answer="test"),
            el("span", f"+{number(gap(test[place], test[best]))}", answer="test"),
        ]

    rows = [
        row(p.rule, p.colour, p.place)
        for p in picks(trial.errors.train, trial.estimate, flexibility.places)
    ]
    rows.append(row("Knowing the truth", theme.TEST, best, secret=True))
    body = table(["Rule", "Picks", "True error", "Cost"], rows, "compact")
    return Panel("picks", "What each pick really costs", [body])


def _caption(trial: Trial, index: int) -> str:
    flexibility, estimate, test = trial.flexibility, trial.estimate.mean, trial.errors.test
    if len(flexibility.levels) == 1:
        return (
            f"{flexibility.name_at(0)} has no flexibility to choose. Its error is estimated at "
            f"{number(estimate[0])}, and is truly {number(test[0])}."
        )
    chosen, best, eager = map(flexibility.best, (estimate, test, trial.errors.train))
    cost, eagerness = (gap(test[pick], test[best]) for pick in (chosen, eager))
    outcome = "is truly the best" if chosen == best else "is truly as good as the best"
    if cost:
        outcome = f"costs {number(cost)} more than the best, {flexibility.name_at(best)}"
    typed = f" The typed {flexibility.name_at(index)} has a lower estimate still."
    return (
        f"Of the slider’s values, the estimate is lowest at {flexibility.name_at(chosen)}, which "
        f"{outcome}. Training error would pick {flexibility.name_at(eager)}, at "
        f"{f'a cost of {number(eagerness)}' if eagerness else 'no cost'}."
    ) + typed * beats_the_slider(flexibility, index, estimate)
