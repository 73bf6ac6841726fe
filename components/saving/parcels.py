"""All that a saved page holds comes in parcels: gzipped bytes, named by their content.

A parcel is one line of script. A single page has it inline and a site has it as a file, which a
browser will load even from disk. assets/saved/start.js opens them.
"""

import base64
import gzip
import hashlib
from dataclasses import dataclass
from typing import Any

import orjson


@dataclass(frozen=True)
class Parcel:
    name: str
    script: str  # ASCII with no "<", so nothing in a parcel can end its element

    @classmethod
    def of(cls, content: bytes) -> "Parcel":
        name = hashlib.sha256(content).hexdigest()[:16]
        text = base64.b64encode(gzip.compress(content, mtime=0)).decode()
        return cls(name, f'ucurveParcel("{name}","{text}")')

    @classmethod
    def of_json(cls, thing: Any) -> "Parcel":
        return cls.of(orjson.dumps(thing))

    @property
    def element(self) -> str:
        return f"<script>{self.script}</script>\n"
