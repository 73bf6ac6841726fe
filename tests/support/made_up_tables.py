"""Seeded tables whose truth is known, and the advice that the lab gives on them."""

import base64
import io
import json

import numpy as np
import pandas as pd
from scenes import card, words

from components.labs.catalogue import LABS
from components.server.downloads import download


def upload(table, name="mine.csv"):
    """A frame, text or bytes, as the browser sends a file."""
    text = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else table
    return f"{base64.b64encode(text.encode() if isinstance(text, str) else text).decode()},{name}"


def scene_of(table, **settings):
    texts = {"data": "own", "file": upload(table), **settings}
    return LABS["your-data"].finished_scene(texts, draft=True)


def picture_of(table, **settings):
    return scene_of(table, **settings).picture


def notes(picture):
    return words(card(picture, "about").body)


def changes_of(picture, label):
    """What the button with this label sets."""
    parts = [part for note in card(picture, "about").body for part in note.children]
    return json.loads(next(part for part in parts if words(part) == label).attributes["data-set"])


def saved(picture, name):
    return pd.read_csv(io.StringIO(download(picture, name)))


def _finished(chance, x, y, **others):
    """Half of the tables predict a class, and the other half a number."""
    outcome = np.where(y > np.median(y), "yes", "no") if chance.random() < 0.5 else y.round(3)
    inputs = {name: column.round(3) for name, column in zip("abc", x, strict=False)}
    return pd.DataFrame(others | inputs | {"y": outcome})


def pure_noise(chance):
    x = chance.normal(size=(chance.integers(2, 4), chance.choice([40, 100, 200])))
    return _finished(chance, x, chance.normal(size=x.shape[1]))


def rare_noise(chance):
    a, b = chance.normal(size=(2, 300)).round(3)
    return pd.DataFrame({"a": a, "b": b, "y": np.where(chance.random(300) < 0.07, "yes", "no")})


def _subjects(chance, effect):
    count, each = chance.choice([15, 25, 40]), chance.choice([3, 5])
    who = chance.permutation(np.repeat(np.arange(count), each))
    who = who if chance.random() < 0.5 else np.sort(who)
    x = chance.normal(size=(2, count))[:, who] + 0.1 * chance.normal(size=(2, len(who)))
    y = effect * x[0] + chance.normal(size=count)[who] + 0.2 * chance.normal(size=len(who))
    # Neither a name nor a kind of label may be what gives the groups away.
    labels = [f"m{number}" for number in who] if chance.random() < 0.5 else who + 101
    return _finished(chance, x, y, **{chance.choice(["subject", "mouse"]): labels})


def grouped_noise(chance):
    return _subjects(chance, effect=0)


def copied_noise(chance):
    table = pure_noise(chance)
    return pd.concat([table, table]).sample(frac=1, random_state=0)


def random_walks(chance):
    rows = chance.choice([60, 120, 200])
    y, *x = chance.normal(size=(chance.integers(3, 5), rows)).cumsum(axis=1)
    if chance.random() < 0.5:
        return _finished(chance, x, y)
    dates = pd.date_range("2031-01-01", periods=rows).strftime("%Y-%m-%d")
    return _finished(chance, x, y, when=dates).sample(frac=1, random_state=0)


def signal(chance):
    """The inputs explain a third of the variance."""
    x = chance.normal(size=(3, 200))
    return _finished(chance, x, 0.5 * (x[0] - x[1]) + chance.normal(size=200))


def grouped_signal(chance):
    who = np.repeat(np.arange(50), 4)
    x = 0.7 * (chance.normal(size=(2, 50))[:, who] + chance.normal(size=(2, 200)))
    noise = 0.7 * (chance.normal(size=50)[who] + chance.normal(size=200))
    return _finished(chance, x, x[0] + noise, subject=[f"s{number}" for number in who])


def signal_in_time(chance):
    x = chance.normal(size=(2, 200)).cumsum(axis=1)
    return _finished(chance, x, x[0] / x[0].std() + chance.normal(size=200))


def captions(kind, seeds):
    return [picture_of(kind(np.random.default_rng(seed))).caption for seed in seeds]


def chosen_unwarned(kind, seeds):
    said = captions(kind, seeds)
    return sum(caption.startswith("Choose") for caption in said)
