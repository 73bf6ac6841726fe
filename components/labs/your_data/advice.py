"""The sentences that say which model to use, and how far to trust that."""

from components.framework.findings import Quantity
from components.framework.wording import percent, sentences
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.rows import words_for
from core.assessment.comparison import AREA_DECIMALS
from core.language import N_, tr
from core.wording import quoted, shortened

LONGEST_CLASS = 24
FEW_ROWS = 30
MOST_OVERLOOKED = 2
BY_ERROR = {
    "clear": N_(
        "Choose {model}: its cross-validated error is {error}, against {baseline} for "
        "guessing {guess}."
    ),
    "doubtful": N_(
        "{model} does best, with an error of {error} against {baseline} for guessing {guess}. "
        "Such a lead may be luck."
    ),
    "none": N_(
        "No model clearly beats guessing {guess}: the best, {model}, has an error of {error}, "
        "against {baseline}."
    ),
}
BY_AREA = {
    "clear": N_(
        "Choose {model}. {why} So judge by the area under the ROC curve: it has {area}, "
        "where guessing has {even}."
    ),
    "doubtful": N_("{why} {model} has an area under the ROC curve of {area}, which may be luck."),
    "none": N_("{why} The best area under the ROC curve, {area} for {model}, is no clear lead."),
}


def advice(comparison: Comparison) -> tuple[str, list[Quantity]]:
    """A caption, and the numbers that it quotes."""
    ranking, winner = comparison.ranking, comparison.ranking.winner
    trial, title = winner.trial, comparison.title(winner)
    quoted_numbers = {
        name: Quantity(f"winner-{name}", value, title, shown=False, decimals=decimals)
        for name, value, decimals in (
            ("error", winner.error, comparison.decimals),
            ("baseline", trial.baseline, comparison.decimals),
            ("area", winner.area, AREA_DECIMALS),
            ("even", 0.5, AREA_DECIMALS),
            ("share", trial.minority, 3),
        )
    }
    names = [quoted(shortened(str(name), LONGEST_CLASS)) for name in trial.sample.classes]
    guess = tr("the commonest class") if names else tr("the mean")
    why = _why_area(names, trial.commonest, trial.minority) if ranking.by_area else ""
    verdict = (BY_AREA if ranking.by_area else BY_ERROR)[ranking.lead]
    caption = sentences(
        comparison.data.caveat,
        tr(verdict, model=title, guess=guess, why=why, **quoted_numbers),
        words_for(trial.dependence).folds,
        _afterthought(comparison, names),
    )
    return caption, list(quoted_numbers.values())


def _why_area(names: list[str], commonest: int, share: float) -> str:
    rare = N_("{name} is rare ({share} of rows).")
    if len(names) > 2:
        rare = N_("All classes but {name} are rare ({share} of rows).")
    elif share > 0.25:
        rare = N_("{name} is the rarer class ({share} of rows).")
    return tr(
        rare, name=names[commonest if len(names) > 2 else 1 - commonest], share=percent(share)
    )


def _afterthought(comparison: Comparison, names: list[str]) -> str:
    ranking, trial = comparison.ranking, comparison.trial
    if ranking.lead == "none" and not ranking.by_area:
        if len(trial.tested) < FEW_ROWS or trial.dependence.kind != "none":
            return tr("Either these inputs say little, or there is too little evidence to tell.")
        return tr("These inputs say little about the outcome.")
    if ranking.winner.error > ranking.winner.trial.naive_error:
        return tr("Simply repeating the last known outcome does better.")
    if ranking.lead != "none" and (overlooked := ranking.overlooked[:MOST_OVERLOOKED]):
        never = N_("It never finds {name}: it misses all {rows:,}.")
        seldom = N_("It misses {missed:,} of the {rows:,} rows of {name}.")
        said = (
            tr(seldom if missed < rows else never, name=names[at], missed=missed, rows=rows)
            for at, missed, rows in overlooked
        )
        return sentences(*said, tr("To find more, set a lower threshold."))
    if ranking.lead == "clear" and (simpler := ranking.simpler):
        name = comparison.family(simpler).name_at(simpler.level)
        return tr("If you want it simpler, {name} is within one standard error.", name=name)
    return ""
