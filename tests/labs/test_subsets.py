import numpy as np
import pytest
from scenes import output_of, picture_at
from scipy.stats import f


def within_chance(share, expected, count=200):
    return abs(share - expected) < 3 * np.sqrt(expected * (1 - expected) / count)


def test_in_a_large_sample_each_rule_finds_the_true_model_as_often_as_theory_says():
    found = picture_at("/subsets?view=recovery&n=300&p=6&useful=2").quantities
    for rule, bar in {"adjusted": 1, "cp": 2, "aic": 2, "bic": np.log(300)}.items():
        assert within_chance(found[f"finds-{rule}"].value, f.cdf(bar, 1, 296) ** 4), rule
    assert found["finds-rss"].value == 0


def test_only_a_fresh_sample_or_no_choice_keeps_the_promise_of_five_per_cent():
    paths = picture_at("/subsets?view=p-values&n=100").paths
    assert within_chance(paths["same"].values[0], 1 - 0.95**10)
    assert within_chance(paths["same"].values[-1], 0.05, 2000)
    assert all(within_chance(it, 0.05, 200 * d) for d, it in enumerate(paths["fresh"].values, 1))


@pytest.mark.parametrize(
    "link",
    [
        "/subsets?search=forward&decoy=1&size=4",
        "/subsets?view=rules&search=backward&rule=adjusted&size=0&n=20&p=15",
        "/components?correlation=-0.5&first=1&angle=47",
        "/components?view=biplot&standardise=0",
        "/components?view=regression&model=pls&signal=small&m=9",
        "/components?view=regression&m=0",
        "/components?view=rebuild&m=0",
    ],
)
def test_the_script_prints_the_readouts_away_from_the_defaults(link):
    picture = picture_at(link)
    assert {it.text for it in picture.readouts} <= set(output_of(picture.code).split())
