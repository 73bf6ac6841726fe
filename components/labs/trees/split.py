"""Place one split by hand, and then see the one that a tree would choose."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.path_chart import PathChart
from components.figures.tables import from_rows
from components.figures.traces import line
from components.framework.ask import Ask
from components.framework.elements import table
from components.framework.findings import Path, Quantity
from components.framework.picture import Columns, Figure, Frames, Panel, Picture, Pointer, Trace
from components.framework.wording import number, sentences
from components.labs.trees import takeaway
from components.labs.trees.controls import CRITERIA, CRITERION, CUT, GREEDY, INPUT
from components.labs.trees.square import Square
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from components.teaching.verdicts import gap
from core.assessment.splitting import IMPURITIES, greedy_split, split_cost
from core.assessment.workings import Tree
from core.checks import Floats
from core.language import tr
from core.populations.for_trees import ORANGE_ABOVE

INPUTS = tuple(INPUT.options.values())
COSTS = {
    "rss": "np.sum((side - side.mean()) ** 2)",
    "gini": "2 * side.mean() * (1 - side.mean()) * len(side) / len(y)",
    "entropy": "entropy([side.mean(), 1 - side.mean()]) * len(side) / len(y)",
}
CODE = """
def cost(left):
    return sum({cost} for side in (y[left], y[~left]) if len(side))

greedy = min(cost(column <= cut) for column in x.T for cut in column)
"""


def split_view(ask: Ask) -> Frames:
    criterion, across, shown = ask[CRITERION], int(ask[INPUT]) - 1, ask[GREEDY]
    classes, name = criterion != "rss", tr(CRITERIA[criterion])
    square, decimals = Square(ask, classes), 3 if classes else 1
    x, y, cuts = square.train.x, square.train.y, ask.levels(CUT)
    sweep = along_slider(ask, CUT, tr("cut"))
    curves = [
        Path(
            f"cost-{at + 1}",
            sweep,
            np.array([split_cost(criterion, y, column <= cut) for cut in cuts]),
            tr("Your split"),
            name,
            better="low",
            short=tr("On {input}", input=INPUTS[at]),
            colour=theme.TRAIN if at == across else theme.MUTED,
            decimals=decimals,
        )
        for at, column in enumerate(x.T)
    ]
    best_input, best_cut = greedy_split(criterion, x, y)
    least = split_cost(criterion, y, x[:, best_input] <= best_cut)
    whole = Quantity("unsplit", IMPURITIES[criterion](y), tr("No split"), name, decimals=decimals)
    whole = replace(whole, colour=theme.MUTED, dash="dot", code="cost(x[:, 0] <= 1)")
    greedy = Quantity("greedy-cost", least, tr("Greedy split"), name, decimals=decimals)
    greedy = replace(greedy, short=tr("Greedy"), colour=theme.ESTIMATE, dash="dot", code="greedy")
    where = Quantity("greedy-cut", best_cut, tr("Greedy cut"), shown=False, decimals=2)
    top, outcome = (
        round_up(1.1 * whole.value),
        f"train.y > {ORANGE_ABOVE}" if classes else "train.y",
    )
    costing = CODE.format(cost=COSTS[criterion])
    costing += "from scipy.stats import entropy\n" if criterion == "entropy" else ""
    code = f"{square.code}x, y = train.x, {outcome}\n{costing}"
    title = tr("Every split that could be made")
    chart = PathChart(sweep, [*curves, greedy], name, top, id="costs", title=title, ringed=[])

    def bars(own: Quantity) -> Figure:
        groups = {it.name: [Bar(it.name, it.value, it.text, it.ink)] for it in (whole, own)}
        groups[greedy.name] = [Bar(greedy.name, None, "", greedy.ink)]
        return bar_chart("costs", tr("Lower is better"), name, groups, top)

    def draw(cut: float, own: Quantity) -> Columns:
        left = x[:, across] <= cut
        means = [side.mean() if len(side) else y.mean() for side in (y, y[left], y[~left])]
        sides = np.array([[1, -1, -1], [2, -1, -1], [across] * 3])
        tree = Tree(sides[0], sides[1], sides[2], np.full(3, cut), np.array(means))
        over = [_cut(across, cut, theme.INK, width=3)]
        if shown:
            over.append(_cut(best_input, best_cut, theme.ESTIMATE, greedy.name))
        pointer = Pointer(y=CUT.key, drags=True) if across else Pointer(x=CUT.key, drags=True)
        title = tr("Drag the split: is {input} ≤ {cut:g}?", input=INPUTS[across], cut=cut)
        costs = chart.at(cuts.index(cut)) if shown else bars(own)
        groups = {f"{INPUTS[across]} ≤ {cut:g}": y[left], f"{INPUTS[across]} > {cut:g}": y[~left]}
        return [square.figure(title, tree, over, [pointer]), [costs, _sides(criterion, groups)]]

    def picture(cut: float) -> Picture:
        own = curves[across].at(cuts.index(cut), key="split-cost")
        own = replace(own, code=f"cost(x[:, {across}] <= {cut})")
        findings = [whole, own, *([greedy, where] if shown else [])]
        said = tr("Without a split it is {whole}, and with yours {own}.", whole=whole, own=own)
        verdict = tr("Try both inputs for a lower value, and then show the greedy choice.")
        if shown and gap(own.value, least, decimals) <= 0:
            verdict = tr("No split does better: a tree would make this one too.")
        elif shown:
            verdict = tr(
                "A tree tries every cut of every input, and takes {input} ≤ {cut}, with {least}.",
                input=INPUTS[best_input],
                cut=where,
                least=greedy,
            )
        caption = sentences(_meaning(criterion), said, verdict)
        return Picture(
            lambda: draw(cut, own),
            caption,
            findings,
            code=script(code, findings),
            takeaway=lambda: takeaway.split(square.train, criterion, costing, across, cut),
        )

    return ask.frames(CUT, picture)


def _meaning(criterion: str) -> str:
    if criterion == "rss":
        return tr("Each side predicts its own mean, and the RSS adds up the squared residuals.")
    if criterion == "gini":
        return tr("The Gini index is low where each side is mostly of one class.")
    return tr("The entropy is low where each side is mostly of one class.")


def _cut(across: int, cut: float, colour: str, name: str = "", width: float = 3) -> Trace:
    ends: list[list[float]] = [[cut, cut], [0, 1]]
    x, y = ends[::-1] if across else ends
    return line(x, y, colour, name=name, width=width, keyed=bool(name))


def _sides(criterion: str, groups: dict[str, Floats]) -> Panel:
    mean, decimals = (tr("Mean of y"), 1) if criterion == "rss" else (tr("Share orange"), 3)
    header = [tr("Side"), tr("Points"), mean, tr(CRITERIA[criterion])]
    rows = [(n, len(y), y.mean(), IMPURITIES[criterion](y)) for n, y in groups.items() if len(y)]
    cells = [(n, str(count), number(m, 2), number(cost, decimals)) for n, count, m, cost in rows]
    title = tr("The two sides, which add up")
    if criterion != "rss":
        title = tr("The two sides, each weighted by its points")
    return Panel(
        "sides", title, [table(header, cells, "compact")], table=lambda: from_rows(header, rows)
    )
