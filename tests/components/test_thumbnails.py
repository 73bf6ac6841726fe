"""Each card of the gallery, as the browser would ask for its picture and for its view."""

from xml.etree import ElementTree

import pytest
from scenes import scene_at

from components.page.gallery import gallery
from components.server.encoding import scene_json


def plates(part):
    if isinstance(part, list):
        return [plate for each in part for plate in plates(each)]
    if "plate" in getattr(part, "className", "").split():
        return [part]
    return plates(part.children) if hasattr(part, "children") else []


@pytest.mark.parametrize("plate", plates(gallery()), ids=lambda plate: plate.href)
def test_a_card_has_a_thumbnail_and_opens_a_view_with_no_notice(client, plate):
    response = client.get(f"/r/any/{getattr(plate.children[0], 'data-src')}")
    assert response.mimetype == "image/svg+xml"
    assert len([*ElementTree.fromstring(response.data).iter()]) > 2
    scene = scene_at(plate.href)
    assert [*scene.ask.notices, *scene.picture.notices] == []
    assert scene.picture.cards
    assert scene_json(scene)
