"""The scene's types in Python, their twins in JSDoc, and real scenes all agree."""

import re
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

import orjson
import pytest
from scenes import scene_at

from components.framework.files import ASSETS
from components.labs.catalogue import LABS
from components.server import encoding

TYPES = {name: kind for name, kind in vars(encoding).items() if is_typeddict(kind)}
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def in_jsdoc(kind):
    origin, parts = get_origin(kind), [in_jsdoc(part) for part in get_args(kind)]
    if origin is list:
        return f"({parts[0]})[]" if get_origin(get_args(kind)[0]) is UnionType else f"{parts[0]}[]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is UnionType:
        return " | ".join(parts)
    return "any" if kind is Any else PLAIN.get(kind, kind.__name__)


def test_each_type_has_its_twin():
    script = (ASSETS / "player" / "scene.js").read_text(encoding="utf-8")
    twins = {
        name: {field: kind for kind, field in re.findall(r"@property {(.+?)} (\S+)", body)}
        for name, body in re.findall(r"@typedef {object} (\w+Json)\n(.+?)\*/", script, re.DOTALL)
    }
    assert twins == {
        name: {
            field if field in kind.__required_keys__ else f"[{field}]": in_jsdoc(hint)
            for field, hint in get_type_hints(kind).items()
        }
        for name, kind in TYPES.items()
    }


def fits(value, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        complete = isinstance(value, dict) and kind.__required_keys__ <= value.keys()
        return complete and all(fits(value[key], hints[key]) for key in hints if key in value)
    if origin is UnionType:
        return any(fits(value, part) for part in parts)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, parts[1]) for item in value.values())
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    if origin is tuple:
        return len(value) == len(parts) and all(map(fits, value, parts))
    return kind is Any or type(value) is kind or (kind is float and type(value) is int)


@pytest.mark.parametrize("link", ["/?view=probe", "/regression?view=surface", "/your-data"])
def test_a_real_scene_has_its_type(link):
    scene = orjson.loads(encoding.scene_json(scene_at(link)))
    assert fits(scene, encoding.SceneJson)
    assert not fits(scene | {"frames": {"": {}}}, encoding.SceneJson)


def test_a_study_names_the_settings_that_shape_its_tally():
    texts = {"method": "loo", "task": "classification", "model": "logistic"}
    reads = LABS["cross-validation"].scene(texts).ask.study.reads
    assert {"method", "n", "seed", "model"} <= set(reads)
    assert not {"fold", "hide"} & set(reads)
