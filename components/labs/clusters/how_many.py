"""Clusters in pure noise and in real groups, and what the elbow and the silhouette say of each."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.dendrogram import LINKAGES, hierarchy_step, undoing_code
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.framework.ask import Ask
from components.framework.findings import Path, Sweep
from components.framework.picture import Columns, Frames, Picture
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.clusters import controls as c
from components.labs.clusters.points import clustered
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.checks import Floats, Indices
from core.clustering import agreement, paired_numbers, silhouettes, within_share
from core.hierarchy import Hierarchy
from core.language import N_, tr, trn
from core.populations.mixture import Mixture

STARTS, NOISE_SPREAD = 5, 1.3
CURVES = {"none": (N_("Noise"), theme.VARIANCE), "three": (N_("Groups"), theme.BIAS)}
JUDGING = """from sklearn.metrics import silhouette_score
within = sum(x[labels == j].var(axis=0).sum() * np.mean(labels == j) for j in set(labels))"""
JUDGED = Step(
    JUDGING,
    """within <- sum((x - apply(x, 2, ave, labels))^2)
distances <- as.matrix(dist(x))
width <- function(row) {
  means <- tapply(distances[row, -row], labels[-row], mean)
  own <- names(means) == labels[row]
  if (any(own)) (min(means[!own]) - means[own]) / max(means[own], min(means[!own])) else 0
}""",
    {
        "within-share": ("within / x.var(axis=0).sum()", "within / sum(scale(x, scale = FALSE)^2)"),
        "silhouette": ("silhouette_score(x, labels)", "mean(sapply(seq_along(labels), width))"),
    },
)


class Case:
    """One kind of points, clustered at every k."""

    def __init__(self, ask: Ask, kind: str, along: Sweep) -> None:
        noise = kind == "none"
        centres, spread = ([[0.0, 0.0]] * 3, NOISE_SPREAD) if noise else (c.CENTRES, ask[c.OVERLAP])
        sample = Mixture(centres, [0, 1, 2], spread).sample(ask[c.N], ask[SEED], balanced=True)
        self.x, groups, counts = sample.x, sample.y * (not noise), c.COUNT.ladder
        self.code = f"""population = Mixture({centres}, [0, 1, 2], {spread})
sample = population.sample({ask[c.N]}, seed={ask[SEED]}, balanced=True)
x, groups = sample.x, {"0 * sample.y  # one centre, so one group" if noise else "sample.y"}
"""
        if ask[c.METHOD] == "k-means":
            self.labels, model = _k_means(self.x, counts), tr("k-means")
        else:
            self.labels = [*map(Hierarchy(self.x, ask[c.LINKAGE]).labels, counts)]
            model = tr("{linkage} linkage", linkage=tr(LINKAGES[ask[c.LINKAGE]]))
        short, colour = CURVES[kind]
        path = partial(Path, model=model, short=tr(short), colour=colour)
        left = np.array([within_share(self.x, it) for it in self.labels])
        self.within = path(
            "within-share",
            along,
            left,
            tr("Within clusters"),
            tr("share of the sum of squares"),
            code="within / x.var(axis=0).sum()",
        )
        widths = silhouettes(self.x, self.labels)
        self.silhouette = path(
            "silhouette",
            along,
            widths,
            tr("Silhouette"),
            tr("1 is well apart"),
            better="high",
            code="silhouette_score(x, labels)",
        )
        shares = np.array([agreement(it, groups) for it in self.labels])
        hint = tr("with the one true group") if noise else tr("with the true groups")
        self.agreed = Path(
            "agreement",
            along,
            shares,
            tr("Agreement"),
            hint,
            model=model,
            better="high",
            answer="truth",
            code="agreement(labels, groups)",
        )


def how_many_view(ask: Ask) -> Frames:
    along = replace(along_slider(ask, c.COUNT, "k"), ticks=c.COUNT.ladder)
    case = cache(lambda kind: Case(ask, kind, along))
    shown = case(ask[c.GROUPS])

    @cache
    def charts() -> list[PathChart]:
        chart = partial(PathChart, along, height=HALF_HEIGHT)
        within, widths = (
            [getattr(case(kind), it) for kind in CURVES] for it in ("within", "silhouette")
        )
        lowest = min(0, *(np.nanmin(it.values) - 0.05 for it in widths))
        return [
            chart(
                within,
                tr("Share within"),
                1.05,
                id="elbow",
                title=tr("Look for an elbow in the sum of squares"),
            ),
            chart(
                widths,
                tr("Silhouette"),
                1,
                bottom=lowest,
                id="silhouettes",
                title=tr("Look for a peak in the silhouette"),
                ringed=[shown.silhouette],
            ),
        ]

    def drawing(k: int) -> Columns:
        title = trn(
            "{count} cluster, by {method}",
            "{count} clusters, by {method}",
            k,
            method=shown.within.model.lower(),
        )
        return [
            clustered(title, shown.x, shown.labels[k - 1], 4.5),
            [it.at(k - 1) for it in charts()],
        ]

    def picture(k: int) -> Picture:
        findings = [it.at(k - 1) for it in (shown.within, shown.silhouette, shown.agreed)]
        fitting = f"""from sklearn.cluster import KMeans
labels = KMeans({k}, n_init={STARTS}, random_state=0).fit_predict(x)"""
        if ask[c.METHOD] == "hierarchy":
            fitting = undoing_code(ask[c.LINKAGE], k)
        code = f"{shown.code}{fitting}\n{JUDGING}"

        def takeaway() -> list[Step]:
            r = f"set.seed(1)\nlabels <- kmeans(x, {k}, nstart = {STARTS})$cluster"
            step = Step(fitting, r, r_differs="kmeans() has other starts, and another algorithm.")
            if ask[c.METHOD] == "hierarchy":
                step = hierarchy_step(ask[c.LINKAGE], k)
            return [steps.inputs(shown.x), step, JUDGED]

        caption = _caption(shown, k, ask[c.GROUPS] == "none")
        return Picture(
            partial(drawing, k), caption, findings, code=script(code, findings), takeaway=takeaway
        )

    return ask.frames(c.COUNT, picture)


def _k_means(x: Floats, counts: tuple[int, ...]) -> list[Indices]:
    """The best of several starts. As k grows, a cluster keeps the number of its match."""
    from sklearn.cluster import KMeans

    labellings = [np.zeros(len(x), np.intp)]
    for k in counts[1:]:
        found = KMeans(k, n_init=STARTS, random_state=0).fit_predict(x)
        labellings.append(paired_numbers(found, labellings[-1], k)[found])
    return labellings


def _caption(case: Case, k: int, noise: bool) -> str:
    best = (case.silhouette.best or 0) + 1
    peak = case.silhouette.at(best - 1)
    story = tr("These points come from three groups.")
    if noise:
        story = tr("These points are one round cloud, with no groups.")
    found = tr("One cluster holds the whole sum of squares, and has no silhouette.")
    if k > 1:
        share = percent(case.within.values[k - 1])
        found = tr("With {k} clusters, {share} of the sum of squares is left.", k=k, share=share)
    if noise:
        said = N_(
            "The silhouette is highest at k = {best}, with {peak}. It can never choose k = 1."
        )
    elif best == len(c.CENTRES):
        said = N_(
            "The silhouette is highest at k = {best}, with {peak}, and so counts them rightly."
        )
    else:
        said = N_("The silhouette is highest at k = {best}, with {peak}, and so miscounts them.")
    return sentences(story, found, tr(said, best=best, peak=peak))
