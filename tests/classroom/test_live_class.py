"""Who may do what in a class, and what survives. Each test runs on both databases."""

import asyncio
import csv
import io
import json
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from live import API, Instructor, answered
from serving import FROM_CHECKOUT

from components.classroom.store import records
from components.framework.files import ROOT
from components.server.capacity import THREADS
from components.server.gateway import Gateway

VOTE = "/regression?hide=test", "vote"
INSTRUCTORS = ("board", "lead", "offers", "ask", "reveal", "close", "download", "end")


def downloaded(instructor):
    text = instructor.call("download").text.removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


def test_one_answer_counts_and_a_restarted_server_has_it(address, server_on):
    instructor = Instructor(server_on(address).post)
    instructor.ask(*VOTE, key="df")
    phone = instructor.student()
    assert [phone.send(df=4), phone.send(df=9)] == ["df = 4", "df = 9"]
    instructor.post = phone.post = server_on(address).post
    again = phone.post(f"{API}/join", json={"token": phone.token, "id": instructor.id})
    assert answered(again)["nickname"] == phone.nickname
    assert answered(phone.call("mine")) == {"round": 1, "choice": "df = 9", "scene": None}
    assert [(row["Student"], row["Choice"]) for row in downloaded(instructor)] == [
        (phone.nickname, "df = 9")
    ]
    instructor.reveal()
    assert phone.call("answer", values={"df": "6"}).status_code == 422


def test_only_the_secret_controls_a_class_and_two_classes_stay_apart(address, server_on):
    client = server_on(address)
    ours, theirs = Instructor(client.post), Instructor(client.post)
    ours.ask(*VOTE, key="df")
    theirs.ask(*VOTE, key="df")
    phone, stranger = ours.student(), theirs.student()
    phone.send(df=4)
    for action in INSTRUCTORS:
        for secret in (phone.token, theirs.secret, ours.id, ""):
            assert ours.call(action, secret=secret).status_code == 403, action
    assert phone.call("answer", token=stranger.token, values={"df": "5"}).status_code == 403
    assert (ours.board()["answers"], theirs.board()["answers"]) == (1, 0)
    public = client.get(f"{API}/{ours.id}").json
    assert set(public) == {"revision", "view", "round", "phase", "task"}
    assert set(public["task"]) == {"title", "how", "link", "keys", "own_sample", "choices"}
    ours.call("end")
    assert (client.get(f"{API}/{ours.id}").status_code, theirs.board()["members"]) == (410, 1)


def test_more_phones_than_threads_wait_and_hear_what_another_server_was_told(address, server_on):
    instructor = Instructor(server_on(address).post)
    gateway = Gateway(server_on(address).application)

    async def bulletin(after):
        sent, path = [], f"{API}/{instructor.id}"
        scope = {"type": "http", "method": "GET", "http_version": "1.1", "headers": []}
        scope |= {"path": path, "query_string": b"after=%d" % after, "root_path": ""}

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        await gateway(scope, receive, send)
        assert int(dict(sent[0]["headers"])[b"Content-Length"]) == len(sent[1]["body"])
        return json.loads(sent[1]["body"])

    async def lesson():
        await bulletin(-1)
        phones = [asyncio.create_task(bulletin(0)) for _ in range(THREADS + 2)]
        await asyncio.sleep(0)  # so that they are ahead in the queue for threads
        assert (await bulletin(-1))["revision"] == 0
        assert not any(phone.done() for phone in phones)
        instructor.call("lead", link="/?k=3")
        return await asyncio.gather(*phones)

    assert {it["view"]["link"] for it in asyncio.run(lesson())} == {"./?k=3&without=hide"}


def test_phones_follow_a_labs_link_but_never_private_data(address, server_on):
    client = server_on(address)
    instructor = Instructor(client.post)
    instructor.call("lead", link="https://host/u/your-data?view=draw&present=1&file=x#points=v1")
    view = client.get(f"{API}/{instructor.id}").json["view"]
    assert view["link"] == "./your-data?view=draw&without=hide"
    assert instructor.call("lead", link="https://elsewhere.example/trap").status_code == 422
    assert answered(instructor.call("lead", link=""))["view"] is None


def test_wrong_codes_are_slowed_but_right_ones_and_the_qr_code_are_not(
    address, server_on, monkeypatch
):
    monkeypatch.setattr(records, "MOST_MISSES", 3)
    monkeypatch.setattr("components.classroom.store.classes.Classes._minute", lambda _: 1)
    client = server_on(address)
    instructor = Instructor(client.post)

    def join(sender="127.0.0.1", **fields):
        fields["token"] = secrets.token_hex(16)
        base = {"REMOTE_ADDR": sender}
        return client.post(f"{API}/join", json=fields, environ_base=base).status_code

    typed = f" {instructor.code[:3].lower()}-{instructor.code[3:]} "
    assert [join(code=typed) for _ in range(5)] == [200] * 5
    assert [join(code="AAAAAA") for _ in range(4)] == [422, 422, 422, 429]
    assert [join(code=typed), join(id=instructor.id), join("127.0.0.2", code=typed)] == [
        429,
        200,
        200,
    ]


def test_a_deployment_can_ask_for_a_key(address, server_on):
    post = server_on(address, key="sésame").post
    for key in ("", "sesame"):
        assert post(f"{API}/start", json={"secret": "a" * 32, "key": key}).status_code == 403
    assert Instructor(post, key="sésame").student().nickname


def test_bad_messages_are_refused_plainly(address, server_on):
    instructor = Instructor(server_on(address).post)
    instructor.ask(*VOTE, key="df")
    phone = instructor.student()
    for values in ({}, {"df": "nan"}, {"df": "41"}, {"df": 4}, {"df": "\0"}, []):
        assert phone.call("answer", values=values).status_code == 422, values
    for round in (0, 2, -1, 2**40, "1", True):
        assert phone.call("answer", round=round, values={"df": "4"}).status_code == 422, round
    assert phone.call("answer", values={"df": "4" * 20_000}).status_code == 413
    assert phone.post(f"{API}/join", data=b"[").status_code == 422
    assert phone.post(f"{API}/%00/mine", json={}).status_code == 404
    assert instructor.board()["answers"] == 0


@pytest.mark.parametrize(
    ("given", "reason"),
    [("sqlite:///{}/file/classes", "nowhere to keep"), ("mysql://me:hush@db", "must look like")],
)
def test_the_labs_work_without_a_store(server_on, tmp_path, given, reason):
    (tmp_path / "file").touch()
    client = server_on(given.format(tmp_path))
    refusal = client.post(f"{API}/start", json={"secret": "a" * 32})
    assert (refusal.status_code, reason in refusal.text, "hush" in refusal.text) == (
        503,
        True,
        False,
    )
    assert client.get("/r/any/scene/regression").status_code == 200


def test_a_class_goes_on_when_postgresql_comes_back(postgres_server, server_on):
    client = server_on(postgres_server.new_database())
    instructor = Instructor(client.post)
    instructor.student()
    postgres_server.stop()
    try:
        assert instructor.call("board").status_code == 503
        assert client.get("/r/any/scene/regression").status_code == 200
    finally:
        postgres_server.start()
    assert instructor.board()["members"] == 1


def test_no_answer_is_lost_when_one_of_two_servers_is_killed(postgres_server, server_on):
    survivor = server_on(postgres_server.new_database()).application
    command = [*FROM_CHECKOUT, "--no-browser", "--port", "0"]
    doomed = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        host, served = doomed.stdout.readline().split()[3].rstrip("/"), []
        servers = {
            "doomed": lambda path, json: requests.post(host + path, json=json, timeout=60),
            "survivor": lambda path, json: survivor.test_client().post(path, json=json),
        }

        def post(path, json):
            """As a proxy and a phone do between them: each server in turn, until one answers."""
            for name in [*servers] * 100:
                with suppress(requests.RequestException):
                    if (response := servers[name](path, json)).status_code != 503:
                        served.append((name, path))
                        return response
            raise AssertionError("Neither server answered.")

        instructor = Instructor(post)
        instructor.ask(*VOTE, key="df")
        phones = [instructor.student() for _ in range(24)]

        def vote(place):
            choice = phones[place].send(df=2 + place)
            if place == 12:  # while other answers are on their way
                doomed.kill()
            return phones[place].nickname, choice

        with ThreadPoolExecutor(4) as pool:
            sent = [*pool.map(vote, range(23)), vote(23)]
        assert {name for name, path in served if path.endswith("answer")} == set(servers)
        assert sorted((it["Student"], it["Choice"]) for it in downloaded(instructor)) == sorted(
            sent
        )
    finally:
        doomed.kill()
        doomed.communicate()


def test_the_stores_libraries_load_on_first_use():
    script = (
        "import app, sys; app.server.test_client().get('/');"
        "print({'sqlalchemy', 'psycopg', 'xlsxwriter'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
