"""What the tour of chapter 13 and the gallery say of their pictures."""


def finds_more(v):
    return v["false"] > 0 and v["discoveries"] > 1.5 * v("method=bonferroni")["discoveries"]


def holm_is_no_worse(v):
    views = [v(f"alpha={alpha}") for alpha in (0.01, 0.05, 0.3)]
    return all(it["discoveries"] >= it("method=bonferroni")["discoveries"] for it in views)


CLAIMS = {
    "About 25, and all are false": lambda v: 17 < v["discoveries"] == v["false"] < 33,
    "About two thirds. This is": lambda v: abs(v["fwer-none"] - 2 / 3) < 0.06,
    "however many tests there are": lambda v: abs(v["fwer-bonferroni"] - 0.05) < 0.02,
    "find something in nothing": lambda v: v["fwer-none"] > 0.95,
    "A strict threshold costs power": lambda v: v["missed"] > v["false"] + 5,
    "rejects at least as much": holm_is_no_worse,
    "finds far more than Bonferroni": finds_more,
    "and some of it is false": finds_more,
    "it has more power than Holm": lambda v: (
        v["fwer"] > 0.25 and v["fdr"] < 0.05 and v["power"] > v("method=holm")["power"]
    ),
    "About 1 in 3. You cannot": lambda v: abs(v["above"] - 1 / 3) < 0.07,
    "rejects too seldom here": lambda v: (
        v["t-rate"] < 0.03 and abs(v["permutation-rate"] - 0.05) < 0.015
    ),
}
