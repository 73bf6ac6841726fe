"""Ask for scenes of the table lab as a browser tab does, with stand-ins and studies."""

import time
from typing import NamedTuple

import orjson

from components.framework.files import release


class Exchange(NamedTuple):
    sent: int  # bytes
    seconds: float  # of processor time
    status: int


class Tab:
    def __init__(self, client, **values):
        self._client, self.values, self._stand_ins = client, values, {}
        self.exchanges = []

    def change(self, **changes):
        """The finished scene. `exchanges` are the requests that it took."""
        self.values |= changes
        self.exchanges, study = [], None
        while True:
            response = self._post(self.values | self._stand_ins, study)
            if response.status_code == 422 and self._stand_ins.pop("file", None):
                continue
            assert response.status_code == 200, response.text
            scene = orjson.loads(response.data)
            controls = scene["controls"].items()
            self._stand_ins |= {key: c["standIn"] for key, c in controls if "standIn" in c}
            if not (study := scene["study"]):
                return scene

    def _post(self, values, study):
        body, start = orjson.dumps({"values": values, "study": study}), time.process_time()
        response = self._client.post(f"/r/{release()}/scene/your-data", data=body)
        seconds = time.process_time() - start
        self.exchanges.append(Exchange(len(body), seconds, response.status_code))
        return response
