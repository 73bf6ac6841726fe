"""Cross-validation picks a penalty from the sample alone, and the truth says how well it did."""

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import estimate_chart, picks
from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.picture import Frames, Panel, Picture, Readout
from components.labs.shrinkage.controls import PENALTY
from components.labs.shrinkage.problem import Problem
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.cross_validation import cross_validate
from core.assessment.errors import error_curve
from core.assessment.shrinkage import selection
from core.checks import Floats
from core.wording import counted

FOLDS = 10


def choosing_view(ask: Ask) -> Frames:
    problem = Problem(ask)
    model, train, seed = problem.model, problem.train, ask[SEED]
    estimate = cross_validate(model, train, FOLDS, seed=seed)
    errors, slopes = error_curve(model, train, problem.population), model.slopes(train)
    chart = estimate_chart(
        problem.sweep,
        errors.train,
        estimate,
        classes=False,
        test=errors.test,
        top=round_up(1.4 * max(errors.test[0], estimate.mean[0])),
        title=f"{FOLDS}-fold cross-validation",
    )
    chosen, cautious, _ = picks(errors.train, estimate, problem.sweep.contenders)
    rules = {"Lowest estimate": chosen.place, "One standard error": cautious.place}
    panel = _rules(problem, rules, slopes, errors.test)
    caption = _caption(problem, chosen.place, cautious.place, slopes, errors.test)
    running = f"""estimate = cross_validate(model, train, {FOLDS}, seed={seed})
errors = error_curve(model, train, population)"""
    results = {
        "Training MSE": "errors.train[0]",
        "Estimate": "estimate.mean[0]",
        "True test MSE": "errors.test[0]",
    }

    def picture(penalty: float) -> Picture:
        index = problem.levels.index(penalty)
        fitted, guess, test = (number(e[index]) for e in (errors.train, estimate.mean, errors.test))
        return Picture(
            [chart.at(index), [problem.slopes_figure(index, slopes[index]), panel]],
            caption,
            [
                Readout("train-error", "Training MSE", fitted, theme.TRAIN, "on these points"),
                Readout("estimate", "Estimate", guess, theme.ESTIMATE, "by cross-validation"),
                Readout("test-error", "True test MSE", test, theme.TEST, "on new points", "test"),
            ],
            code=script(problem.code(index) + running, results),
        )

    return ask.frames(PENALTY, picture)


def _rules(problem: Problem, rules: dict[str, int], slopes: Floats, test: Floats) -> Panel:
    rows: list[list[Content]] = []
    for rule, index in rules.items():
        _, false, missed = selection(slopes[index], problem.population)
        changes = {PENALTY.key: PENALTY.format(problem.levels[index])}
        rows.append(
            [
                rule,
                button(problem.name_at(index), changes, class_="link"),
                *(el("span", str(mask.sum()), answer="truth") for mask in (false, missed)),
                el("span", number(test[index]), answer="test"),
            ]
        )
    header = ["", "Picks", "False", "Missed", "Test MSE"]
    return Panel("rules", "What each rule picks", [table(header, rows)])


def _caption(problem: Problem, chosen: int, cautious: int, slopes: Floats, test: Floats) -> str:
    best = problem.best(test)
    if number(test[chosen]) == number(test[best]):
        cost = "and none of the slider’s values is truly better"
    else:
        own, least = number(test[chosen]), number(test[best])
        cost = f"whose true error is {own}; the slider’s best is {least}"
    story = f"Cross-validation picks {problem.name_at(chosen)}, {cost}."
    false, fewer = (
        int(selection(slopes[i], problem.population).false.sum()) for i in (chosen, cautious)
    )
    if not (problem.model.selects and false):
        return story
    story += f" It tunes for prediction, not for truth, and keeps {counted(false, 'useless input')}"
    return story + (f"; the one-standard-error rule keeps {fewer}." if fewer < false else ".")
