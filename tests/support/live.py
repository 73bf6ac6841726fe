"""An instructor and her students without a browser. `post(path, json=…)` reaches a server."""

import base64
import secrets

import numpy as np

API = "/r/any/class"


def answered(response):
    assert response.status_code == 200, response.text
    return response.json() if callable(response.json) else response.json


class Instructor:
    def __init__(self, post, secret="", round=0, **more):
        self.post, self.secret, self.round = post, secret or secrets.token_hex(16), round
        started = answered(post(f"{API}/start", json={"secret": self.secret, **more}))
        self.id, self.code = started["id"], started["code"]

    def call(self, action, **fields):
        fields = {"secret": self.secret, "round": self.round, **fields}
        return self.post(f"{API}/{self.id}/{action}", json=fields)

    def ask(self, link, kind, **options):
        self.round += 1
        return answered(self.call("ask", link=link, kind=kind, options=options))["task"]

    def board(self):
        return answered(self.call("board"))

    def reveal(self):
        answered(self.call("reveal"))
        return Shown(self.board()["scene"])

    def student(self):
        return Phone(self.post, self)


class Phone:
    def __init__(self, post, instructor, token=""):
        self.post, self.instructor, self.token = post, instructor, token or secrets.token_hex(16)
        joined = answered(post(f"{API}/join", json={"token": self.token, "code": instructor.code}))
        self.nickname, self.seed = joined["nickname"], joined["seed"]

    def call(self, action, **fields):
        fields = {"token": self.token, "round": self.instructor.round, **fields}
        return self.post(f"{API}/{self.instructor.id}/{action}", json=fields)

    def send(self, **values):
        texts = {key: str(value) for key, value in values.items()}
        return answered(self.call("answer", values=texts))["choice"]

    def result(self):
        return Shown(answered(self.call("mine"))["scene"])


class Shown:
    """The one picture of a scene, as it was sent."""

    def __init__(self, scene):
        self._scene, picture = scene, scene["frames"][""]
        self.caption = picture["caption"]
        self.readouts = {readout["id"]: readout["value"] for readout in picture["readouts"]}
        cards = [card for column in picture["columns"] for card in column]
        traces = [scene["parts"][number] for card in cards for number in card.get("traces", ())]
        self.traces = {trace["name"]: trace for trace in traces if trace["name"]}
        self.panels = str([scene["parts"][card["body"]] for card in cards if "body" in card])

    def values(self, name, axis="y"):
        packed = self._scene["arrays"][self.traces[name][axis]["array"]]
        return np.frombuffer(base64.b64decode(packed["data"]), f"<f{packed['bytes']}")
