"""Read a saved page without a browser, and with none of the code that wrote it."""

import base64
import gzip
import json
import re

import numpy as np

PARCEL = re.compile(r'ucurveParcel\("(\w+)","([\w+/=]*)"\)')


def parcels_in(html):
    return {name: gzip.decompress(base64.b64decode(text)) for name, text in PARCEL.findall(html)}


def contents_of(html, parcels):
    return json.loads(parcels[re.search(r'data-contents="(\w+)"', html)[1]])


def page_in(html, name):
    parcels = parcels_in(html)
    return json.loads(parcels[contents_of(html, parcels)["pages"][name]])


def scene_in(parcel, hiding=""):
    """As the server would send it."""
    line, _, planes = parcel.partition(b"\n")
    scene = json.loads(line)
    folded = np.frombuffer(planes, np.uint8).reshape(4, -1).T.copy().view("<u4").ravel()
    differences = np.where(folded % 2, -(folded // 2).astype(int) - 1, folded // 2)
    words = np.cumsum(differences).astype("<i4")
    for array in scene["arrays"]:
        own, words = words[: array["words"]], words[array["words"] :]
        if "step" in array:
            own = np.where(own, array["low"] + (own - 1) * array["step"], np.nan).astype("<f4")
        array["data"] = base64.b64encode(own.tobytes()).decode()
    prefix = f"{scene['variants'][hiding]} "
    frames = {k.removeprefix(prefix): v for k, v in scene["frames"].items() if k.startswith(prefix)}
    return scene | {"frames": frames}


def spelt_out(scene):
    """A scene's frames, with each part and array in its place."""

    def part(thing):
        if isinstance(thing, dict) and set(thing) == {"array"}:
            array = scene["arrays"][thing["array"]]
            values = np.frombuffer(base64.b64decode(array["data"]), f"<f{array['bytes']}")
            return np.where(np.isnan(values), np.inf, values + 0).tobytes(), array["columns"]
        return {k: part(v) for k, v in thing.items()} if isinstance(thing, dict) else thing

    parts = [part(one) for one in scene["parts"]]

    def card(given):
        if "body" in given:
            return given | {"body": parts[given["body"]]}
        flat = given["withoutWebgl"] and card(given["withoutWebgl"])
        traces = [parts[number] for number in given["traces"]]
        return given | {"traces": traces, "layout": parts[given["layout"]], "withoutWebgl": flat}

    return {
        at: frame | {"columns": [list(map(card, column)) for column in frame["columns"]]}
        for at, frame in scene["frames"].items()
    }
