"""One Link reads every address. tests/scripts/query.test.mjs holds the browser to these cases."""

import json

import pytest

from components.framework.files import ROOT
from components.framework.link import Link
from components.labs.catalogue import LABS
from core.checks import InputError

CASES = json.loads((ROOT / "tests/support/links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("address", "path", "texts"), [c for c in CASES if c[1] is not None])
def test_an_address_is_read_and_written(address, path, texts):
    link = Link.read(address, LABS)
    assert (link.lab.path, link.texts) == (path, texts)
    assert Link.read(str(link), LABS) == link


@pytest.mark.parametrize("address", ["", *(c[0] for c in CASES if c[1] is None)])
def test_what_names_no_lab_is_not_taken_for_the_first(address):
    with pytest.raises(InputError, match=r"not a (link|lab)"):
        Link.read(address, LABS)


@pytest.mark.parametrize(
    ("query", "damaged"),
    [("", []), ("k=15&seed=own&utm_source=mail", []), ("k=", ["k"]), ("k=1…&noise=0.5", ["k"])],
)
def test_a_damaged_link_is_told_from_a_default(query, damaged):
    assert Link.read(f"/?{query}", LABS).damaged == damaged


def test_a_users_points_stay_in_the_fragment_and_her_table_out_of_the_link():
    link = Link(LABS["your-data"], {"points": "v1a000999", "file": "eCx5,a.csv", "view": "draw"})
    assert str(link) == "./your-data?view=draw#points=v1a000999"
    assert str(link.public()) == "./your-data?view=draw"
    assert Link.read("/your-data?file=eCx5,a.csv", LABS).texts == {}
