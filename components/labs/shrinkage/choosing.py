"""Cross-validation picks a penalty from the sample alone, and the truth says how well it did."""

from dataclasses import replace

from components.figures.axes import round_up
from components.figures.estimate import Pick, estimate_chart, estimate_path, picks
from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.findings import Path
from components.framework.picture import Column, Frames, Panel, Picture
from components.framework.wording import sentences
from components.labs.shrinkage.controls import PENALTY
from components.labs.shrinkage.problem import Problem
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.cross_validation import cross_validate
from core.assessment.shrinkage import selection
from core.checks import Indices
from core.language import N_, tr, trn

FOLDS = 10


def choosing_view(ask: Ask) -> Frames | Picture:
    problem, seed = Problem(ask), ask[SEED]
    estimate = cross_validate(problem.model, problem.sample, FOLDS, seed=seed)
    (train, test, _), slopes = problem.errors(), problem.model.slopes(problem.sample)
    estimated = estimate_path(problem.sweep, estimate, test.model)
    paths = (
        train,
        replace(estimated, hint=tr("by cross-validation")),
        replace(test, name=tr("True test MSE")),
    )
    chart = estimate_chart(
        problem.sweep,
        train.values,
        estimate,
        classes=False,
        test=test.values,
        top=round_up(1.4 * max(test.values[0], estimate.mean[0])),
        title=tr("{folds}-fold cross-validation", folds=FOLDS),
    )
    rules, chosen = picks(None, estimate, problem.places), selection(slopes, problem.population)
    false, missed = chosen.false.sum(axis=1), chosen.missed.sum(axis=1)
    panel, caption = _rules(rules, false, missed, test), _caption(problem, rules, false, test)
    running = f"estimate = cross_validate(model, train, {FOLDS}, seed={seed})"

    def picture(index: int) -> Picture:
        findings = [path.at(index) for path in paths]
        return Picture(
            lambda: [chart.at(index), [problem.slopes_figure(index, slopes[index]), panel]],
            caption,
            findings,
            code=script(problem.code(index) + running, findings),
            takeaway=lambda: [
                steps.simulated(problem.sample, problem.population, seed, estimate.fold_ids),
                *steps.fit_and_errors(problem, index),
                steps.cross_validation(problem.sample),
            ],
        )

    return problem.frames(picture)


def _rules(rules: list[Pick], false: Indices, missed: Indices, test: Path) -> Panel:
    names, along = [tr("Lowest estimate"), tr("One standard error")], test.along
    places = [rule.place for rule in rules]
    rows: list[list[Content]] = [
        [
            name,
            button(
                along.name_at(at), {PENALTY.key: PENALTY.format(along.levels[at])}, class_="link"
            ),
            *(el("span", str(counts[at]), answer="truth") for counts in (false, missed)),
            el("span", test.at(at).text, answer="test"),
        ]
        for name, at in zip(names, places, strict=True)
    ]
    columns = [
        Column(tr("Rule"), names),
        Column(tr("Picks"), [along.levels[at] for at in places]),
        Column(tr("False"), false[places], "truth"),
        Column(tr("Missed"), missed[places], "truth"),
        Column(tr("Test MSE"), test.values[places], "test"),
    ]
    body = table(["", *(column.name for column in columns[1:])], rows)
    return Panel("rules", tr("What each rule picks"), [body], table=lambda: columns)


def _caption(problem: Problem, rules: list[Pick], false: Indices, test: Path) -> str:
    chosen, cautious = (rule.place for rule in rules)
    own, least = test.at(chosen), test.at_best
    cost = (
        N_("Cross-validation picks {level}, and none of the slider’s values is truly better.")
        if own.text == least.text
        else N_("Cross-validation picks {level}, whose test MSE is {own}; the best is {least}.")
    )
    story = tr(cost, level=problem.name_at(chosen), own=own, least=least)
    if not (problem.model.selects and false[chosen]):
        return story
    kept = trn(
        "It tunes for prediction, not for truth, and keeps {count} useless input.",
        "It tunes for prediction, not for truth, and keeps {count} useless inputs.",
        int(false[chosen]),
    )
    fewer = tr("The one-standard-error rule keeps {count}.", count=false[cautious])
    return sentences(story, kept, fewer if false[cautious] < false[chosen] else "")
