"""What a browser has to fetch before it shows anything."""

from components.framework.files import asset_names
from components.server.modules import served_module


def test_a_first_visit_takes_15_requests(student):
    student.open("/")
    fetched = student.js("return performance.getEntriesByType('resource').map((it) => it.name)")
    needed = [name for name in fetched if "/thumbnail/" not in name]  # those follow the picture
    assert 1 + len(needed) <= 15, needed


def test_every_module_can_be_joined_and_none_is_sent_twice():
    for name in asset_names("*.js"):
        assert ('"player/player.js": () =>' in served_module(name)) == (name == "served.js"), name
