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


def test_the_unused_scripts_are_in_dashs_page_and_not_in_ours(plain, client):
    theirs, ours = (scripts_of(each.get("/").text) for each in (plain.test_client(), client))
    dropped = [name.split("/")[3:5] for name in theirs if name not in ours]
    assert [(folder, file[:6]) for folder, file in dropped] == [
        ("deps", "polyfi"),
        ("dash_table", "bundle"),
    ]


def test_dash_starts_only_when_the_player_says(plain, client):
    assert "var renderer = new DashRenderer();" in plain.test_client().get("/").text
    page = client.get("/").text
    assert page.count("new DashRenderer") == page.count(dash_internals.DEFERRED_RENDERER) == 1


@pytest.mark.parametrize("name", [*dash_internals.UNUSED_ENDPOINTS, dash_internals.BUNDLES])
def test_dash_has_the_routes_that_we_close_or_replace(plain, name):
    assert any(endpoint.endswith(name) for endpoint in plain.view_functions)


def test_our_bundles_are_dashs_and_only_current_ones_may_be_cached(plain, client):
    for path in scripts_of(client.get("/").text):
        response = client.get(path)
        assert response.data == plain.test_client().get(path).data
        assert "immutable" in response.headers["Cache-Control"]
        older = client.get(re.sub(r"\.v[\d_]+m", ".v0_1m", path))
        assert (older.status_code, older.headers["Cache-Control"]) == (200, "no-store")
