"""Seeded tables that do or do not leak, and what the lab's checks find in them."""

import numpy as np
import pandas as pd
from made_up_tables import copied_noise, grouped_noise, pure_noise, random_walks, signal

from core.assessment.leaks import dependence_in, giveaways
from core.tables.choices import default_inputs
from core.tables.dataframes import table_of
from core.tables.prepare import prepare

NAMES = [first + last for first in ("Al", "Ed", "Jo", "Li") for last in ("an", "na", "ric", "sa")]


def _table(chance, x, y, **others):
    outcome = np.where(y > np.median(y), "yes", "no") if chance.random() < 0.5 else y.round(3)
    return pd.DataFrame(others | dict(zip("abcd", x.round(3), strict=False)) | {"y": outcome})


def _people(chance, counts, titles):
    count = chance.choice(counts)
    who = np.repeat(np.arange(count), chance.integers(8, 25, count))
    who = chance.permutation(who) if chance.random() < 0.5 else who
    blur = chance.uniform(0.2, 0.6)
    x = chance.normal(size=(4, count))[:, who] + blur * chance.normal(size=(4, len(who)))
    y = chance.normal(size=count)[who] + 0.2 * chance.normal(size=len(who))
    labels = np.array(NAMES)[who] if chance.random() < 0.6 else who + 1
    return _table(chance, x, y, **{chance.choice(titles): labels})


def named_people(chance):
    return _people(chance, range(8, 17), ["name", "volunteer", "first name", "Proband", "who"])


def few_subjects(chance):
    return _people(chance, range(4, 8), ["name", "volunteer", "mouse", "subject_id"])


def few_under_an_unknown_word(chance):
    return _people(chance, range(4, 8), ["Proband", "tank", "who"])


def some_copies(chance):
    table = signal(chance)
    return pd.concat([table, table[: chance.integers(10, 100)]]).sample(frac=1, random_state=0)


def transformed_outcome(chance):
    a, b, z = chance.normal(size=(3, chance.choice([40, 300])))
    y = np.exp(3 + 0.2 * a + 0.4 * z)
    form = chance.choice([np.log, np.sqrt, np.square, lambda y: 100 / y, lambda y: y // 5])
    return pd.DataFrame({"a": a, "b": b, "c": form(y), "y": y}).round(2)


def sorted_by_class(chance):
    kind = np.repeat(np.arange(count := chance.integers(2, 5)), 60)
    x = chance.normal(size=(len(kind), 4)) + 3 * np.eye(count, 4)[kind]
    x += np.repeat(chance.normal(size=(len(kind) // 10, 4)), 10, axis=0) * (chance.random(4) < 0.5)
    return pd.DataFrame(x.round(3)).add_prefix("m").assign(y=np.array(list("abcd"))[kind])


def sorted_by_a_column(chance):
    table = signal(chance)
    return table.sort_values(list(chance.permutation(list(table))[:2]))


def coarse_people(chance):
    rows = chance.choice([150, 700, 2000])
    deck, family = chance.integers(3, size=rows), chance.poisson(0.7, rows)
    sex, age = chance.choice(["f", "m"], rows), chance.normal(30, 11, rows).round()
    lived = chance.random(rows) < np.where(sex == "f", 0.75, 0.2)
    fare = np.array([60, 13, 8])[deck] * (1 + family)
    columns = {"deck": deck, "sex": sex, "age": age, "family": family, "fare": fare}
    return pd.DataFrame(columns | {"y": lived.astype(int)})


def survey(chance):
    """Answers from 1 to 5 that share one attitude."""
    attitude = chance.normal(size=chance.choice([200, 1000]))
    answers = attitude + 0.7 * chance.normal(size=(chance.integers(4, 9), len(attitude)))
    y, *x = (3 + answers).round().clip(1, 5)
    return pd.DataFrame({f"q{i}": column for i, column in enumerate(x)} | {"y": y})


def categories(chance):
    """A department or a planned dose moves the outcome, and the other inputs a little."""
    count = chance.integers(3, 13)
    which = np.repeat(np.arange(count), 20)
    is_dose = chance.random() < 0.5
    effects = np.sqrt(np.arange(count)) if is_dose else chance.normal(size=count)
    x = 0.5 * effects[which] * chance.normal(size=(3, 1)) + chance.normal(size=(3, len(which)))
    column = {"mg": 5 * which} if is_dose else {"dept": np.array(NAMES)[which]}
    return _table(chance, x, effects[which] + x[0] + chance.normal(size=len(which)), **column)


def strong_input(chance):
    """It explains 99% of the outcome."""
    x = chance.normal(size=(2, chance.choice([40, 300]))).round(3)
    return pd.DataFrame({"a": x[0], "b": x[1], "y": x[0] + 0.1 * chance.normal(size=x.shape[1])})


LEAKY = {
    grouped_noise: "groups",
    named_people: "groups",
    few_subjects: "groups",
    few_under_an_unknown_word: "groups",
    copied_noise: "copies",
    some_copies: "copies",
    random_walks: "time",
    transformed_outcome: "giveaway",
}
SOUND = (
    pure_noise,
    sorted_by_class,
    sorted_by_a_column,
    coarse_people,
    survey,
    categories,
    strong_input,
)


def found_in(frame):
    table = table_of(frame, {})
    prepared = prepare(table, "y", default_inputs(table, "y"))
    return "giveaway" if giveaways(prepared) else dependence_in(prepared).kind


def share_wrong(kind, tables):
    found = (found_in(kind(np.random.default_rng(seed))) for seed in range(tables))
    return np.mean([sign != LEAKY.get(kind, "none") for sign in found])
