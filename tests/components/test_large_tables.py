"""A large table travels once, slow work shows its progress, and a class can share a table."""

import numpy as np
import pandas as pd
import pytest
from made_up_tables import picture_of, upload
from scenes import picture_at, readouts
from tab import Tab

from components.framework.files import table_files
from components.labs.your_data.shelf import shelf
from ucurve import InputError


def table_of(rows):
    a, b, noise = np.random.default_rng(0).normal(size=(3, rows)).round(4)
    return pd.DataFrame({"a": a, "b": b, "c": np.where(noise > 1, np.nan, b**2), "y": a + noise})


def shown(scene):
    return {key: value for key, value in scene.items() if key not in ("controls", "studyReads")}


@pytest.fixture
def long_table(monkeypatch):
    monkeypatch.setattr("components.labs.your_data.reading.PACKED_FROM_BYTES", 1000)
    return {"data": "own", "file": upload(table_of(600)), "inputs": "1,2"}


def test_changes_send_the_table_packed_and_show_what_the_file_would(client, long_table):
    tab = Tab(client, **long_table)
    tab.change()
    for change in (
        {"model": "knn", "k": "4"},
        {"outcome": "2", "inputs": "1,4"},
        {"inputs": "1,3"},
        {"view": "table"},
    ):
        light = tab.change(**change)
        assert sum(exchange.sent for exchange in tab.exchanges) < len(long_table["file"]) / 2
        assert shown(light) == shown(Tab(client, **tab.values).change())


def test_another_reading_asks_for_the_file_again(client, long_table):
    tab = Tab(client, **long_table)
    tab.change()
    scene = tab.change(header="0")
    assert [exchange.status for exchange in tab.exchanges] == [422, 200]
    assert shown(scene) == shown(Tab(client, **tab.values).change())


def test_slow_work_comes_in_steps_to_the_same_answer_and_is_not_repeated(client, monkeypatch):
    values = {"data": "own", "file": upload(table_of(80)), "model": "knn"}
    at_once = Tab(client, **values).change()
    monkeypatch.setattr("components.labs.your_data.running.AT_ONCE_SECONDS", 0)
    monkeypatch.setattr("components.labs.your_data.running.BATCH_SECONDS", 0.008)
    tab = Tab(client, **values)
    assert shown(tab.change()) == shown(at_once)
    assert len(tab.exchanges) > 4
    tab.change(model="linear")
    assert len(tab.exchanges) == 1


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("UCURVE_TABLES", str(tmp_path))
    for cached in (table_files, shelf):
        cached.cache_clear()
    yield tmp_path
    for cached in (table_files, shelf):
        cached.cache_clear()


def test_a_link_opens_a_table_of_the_instructors_folder(folder):
    table_of(40).to_csv(folder / "Week 3.csv", index=False, sep=";")
    for stray in ("~$Week 3.xlsx", ".hidden.csv", "notes.pdf"):
        (folder / stray).write_text("no table")
    assert list(shelf())[3:] == ["Week 3"]
    opened = picture_at("/your-data?data=Week+3&inputs=1,2")
    assert readouts(opened) == readouts(picture_of(table_of(40), inputs="1,2"))


def test_a_table_may_not_take_an_examples_link(folder):
    table_of(40).to_csv(folder / "penguins.csv")
    with pytest.raises(InputError, match=r"penguins\.csv is taken"):
        shelf()


def test_a_folder_that_is_not_there_is_named(folder):
    folder.rmdir()
    with pytest.raises(InputError, match="UCURVE_TABLES must name a folder"):
        shelf()
