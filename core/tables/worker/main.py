"""The process: a request and a file in, JSON out, within the limits."""

import contextlib
import csv
import datetime
import io
import json
import runpy
import sys
from pathlib import Path
from typing import Any

_MEMORY = 800 * 2**20


def answer_for(data: bytes, request: dict[str, Any]) -> dict[str, Any]:
    """A converter gives a "refusal", or "rows", their "height" and "width", and what it noticed."""
    module = runpy.run_path(str(Path(__file__).with_name(f"{request['converter']}.py")))
    found: dict[str, Any] = module["convert"](data, request, **request["options"])
    rows = found.pop("rows", ())
    if found.get("height", 0) > request["max_rows"]:
        return found | {"refusal": "rows"}
    if found.get("width", 0) > request["max_columns"]:
        return found | {"refusal": "columns"}
    out = io.StringIO()
    writer = csv.writer(out)
    for row in rows:
        writer.writerow(map(_written, row))
        if out.tell() > request["max_bytes"]:
            return found | {"refusal": "size"}
    return found | {"text": out.getvalue()}


def _written(value: object) -> object:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds()), 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "-" * (value.days < 0) + clock
    return value


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not store the table
        with contextlib.suppress(ValueError, OSError):  # macOS does not offer this limit
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main() -> None:
    _limit_memory()
    request = json.loads(sys.stdin.buffer.readline())
    try:
        answer = answer_for(sys.stdin.buffer.read(), request)
    except MemoryError:
        answer = {"refusal": "size"}
    except ImportError as error:
        answer = {"refusal": "explained", "cause": "library", "library": error.name}
    except BaseException as error:  # calamine's Rust panics are not Exceptions
        answer = {"refusal": "size" if "Cell limit" in str(error) else "damaged"}
    sys.stdout.write(json.dumps(answer, default=list))


if __name__ == "__main__":
    main()
