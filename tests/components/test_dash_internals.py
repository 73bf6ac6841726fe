"""Each private part of Dash that the server leans on. A new Dash that moves one fails here."""

import re

import dash
import pytest

from components.page import dash_internals


@pytest.fixture(scope="module")
def plain():
    """Dash as it comes."""
    app = dash.Dash(__name__)
    app.layout = dash.dcc.Slider(0, 1)
    return app.server


def scripts_of(page):
    return re.findall(r'<script src="([^"]+)"', page)


def test_one_script_holds_all_of_dashs_but_the_unused(plain, client):
    (ours,) = scripts_of(client.get("/").text)
    joined, theirs = client.get(f"/{ours}").data, plain.test_client()
    places = {it: joined.find(theirs.get(it).data) for it in scripts_of(theirs.get("/").text)}
    dropped = [name.split("/")[3:5] for name, place in places.items() if place < 0]
    assert [(folder, file[:6]) for folder, file in dropped] == [
        ("deps", "polyfi"),
        ("dash_table", "bundle"),
    ]
    assert client.get(f"/{ours}".replace("dash-renderer.js", "async-slider.js")).status_code == 200


def test_dash_starts_only_when_the_player_says(plain, client):
    assert "var renderer = new DashRenderer();" in plain.test_client().get("/").text
    page = client.get("/").text
    assert page.count("new DashRenderer") == page.count(dash_internals.DEFERRED_RENDERER) == 1


@pytest.mark.parametrize(
    "name", [*dash_internals.UNUSED_ENDPOINTS, *dash_internals.OPENING_ENDPOINTS]
)
def test_dash_has_the_routes_that_we_close_or_replace(plain, name):
    assert any(endpoint.endswith(name) for endpoint in plain.view_functions)
