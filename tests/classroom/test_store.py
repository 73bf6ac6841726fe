"""The store, on SQLite and on PostgreSQL."""

import os
import shutil
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from sqlalchemy import func, select, update

from components.classroom.live.members import nickname, own_seed
from components.classroom.store import records, schema
from components.classroom.store.classes import Classes
from components.classroom.store.database import CONNECTIONS, Database
from components.classroom.store.records import Ended, Marked, Round, StoreDown
from core.checks import InputError


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture
def database(address):
    database = Database(address)
    yield database
    database.close()


def rows_in(database):
    tables = set(schema.METADATA.tables.values()) - {schema.VERSIONS}
    with database.transaction() as connection:
        return sum(connection.scalar(select(func.count()).select_from(table)) for table in tables)


def busy_class(classes, secret="secret"):
    id = classes.start(secret).id
    classes.open_round(id, Round(1, "vote", {"title": "A memorable title"}, {}))
    classes.answer(id, 1, classes.join(id, "token"), Marked("K = 3", {"Level": 3}, b"drawing"))
    return id


def test_servers_that_start_together_give_each_member_one_number_and_one_answer(address):
    databases, gate = [Database(address) for _ in range(4)], threading.Barrier(4)

    def serve(database):
        classes = Classes(database)
        gate.wait()
        id = classes.start("secret").id
        classes.open_round(id, Round(1, "vote", {}, {}))
        numbers = [classes.join(id, f"token {student}") for student in range(10)]
        for member in numbers:
            classes.answer(id, 1, member, Marked("K = 3", {}))
        return id, tuple(numbers)

    with ThreadPoolExecutor(4) as pool:
        ((id, numbers),) = set(pool.map(serve, databases))
    assert sorted(numbers) == list(range(1, 11))
    assert sorted(it.member for it in Classes(databases[0]).answers(id, 1)) == sorted(numbers)
    for database in databases:
        database.close()


def test_ending_a_class_leaves_nothing_of_it_and_all_of_another(database, tmp_path):
    classes = Classes(database)
    one, other = busy_class(classes), busy_class(classes, "another secret")
    classes.end(one)
    assert (rows_in(database), len(classes.answers(other, 1))) == (4, 1)
    classes.end(other)
    assert rows_in(database) == 0
    assert not any(b"memorable" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_class_is_gone_after_24_hours(database):
    classes = Classes(database, clock := Clock())
    id = busy_class(classes)
    classes.count_miss(7)
    clock.now += 24 * 3600 - 1
    code = classes.read(id).code
    clock.now += 2
    assert classes.with_code(code) is None
    with pytest.raises(Ended):
        classes.join(id, "latecomer")
    classes.erase_expired()
    assert rows_in(database) == 0


def test_a_late_or_repeated_request_undoes_nothing(database):
    classes = Classes(database)
    id = busy_class(classes)
    assert classes.open_round(id, Round(1, "lines", {}, {})).task == {"title": "A memorable title"}
    assert classes.advance(id, 1, "revealed").phase == "revealed"
    with pytest.raises(InputError, match="has closed"):
        classes.answer(id, 1, 1, Marked("K = 21", {}))
    classes.advance(id, 1, "closed")
    assert classes.advance(id, 1, "revealed").phase == "closed"
    classes.open_round(id, Round(2, "vote", {}, {}))
    assert classes.advance(id, 1, "closed").phase == "open"
    assert [(it.choice, it.drawing) for it in classes.answers(id, 1)] == [("K = 3", b"")]


def test_classes_members_rounds_and_misses_are_capped(database, monkeypatch):
    for cap in ("CLASSES", "MEMBERS", "ROUNDS", "MISSES"):
        monkeypatch.setattr(records, f"MOST_{cap}", 1)
    classes = Classes(database, clock := Clock())
    id = busy_class(classes)
    with pytest.raises(InputError, match="as many classes"):
        classes.start("another secret")
    with pytest.raises(InputError, match="is full"):
        classes.join(id, "another token")
    with pytest.raises(InputError, match="1 rounds"):
        classes.open_round(id, Round(2, "vote", {}, {}))
    assert classes.join(id, "token") == 1
    classes.count_miss(7)
    assert [classes.has_missed_too_often(bucket) for bucket in (7, 8)] == [True, False]
    clock.now += 60
    assert not classes.has_missed_too_often(7)


def test_a_store_of_another_format_is_left_alone(database, address):
    id = busy_class(Classes(database))
    with database.transaction() as connection:
        connection.execute(update(schema.VERSIONS).values(version=2))
    later = Database(address)
    with pytest.raises(StoreDown, match="has format 2"):
        Classes(later).end(id)
    later.close()
    assert rows_in(database) == 4


def test_a_store_that_hangs_soon_keeps_nobody_waiting(database, monkeypatch):
    classes = Classes(database)
    with ExitStack() as hanging:
        for _ in range(CONNECTIONS):
            hanging.enter_context(database.transaction())
        for wait in (0.01, 3600):
            monkeypatch.setattr("components.classroom.store.database.WAIT_SECONDS", wait)
            with pytest.raises(StoreDown, match="busy"):
                classes.start("secret")
    assert classes.start("secret").members == 0


def test_every_member_of_a_full_class_has_her_own_nickname_and_sample():
    members = range(1, records.MOST_MEMBERS + 1)
    assert len({nickname("9f3c", member) for member in members}) == len(members)
    assert len({own_seed("9f3c", member) for member in members}) == len(members)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
@pytest.mark.parametrize("pattern", ["classes", "classes*", "."])
def test_no_answer_is_taken_into_a_deleted_file(tmp_path, pattern):
    file = tmp_path / "data" / "classes"
    with closing(Database(file)) as one, closing(Database(file)) as other:
        workers = Classes(one), Classes(other)
        id = busy_class(workers[0])
        workers[1].read(id)
        if pattern == ".":
            shutil.rmtree(file.parent)
        else:
            for path in file.parent.glob(pattern):
                path.unlink()
        for classes in workers:
            for refusal in (StoreDown, Ended):
                with pytest.raises(refusal):
                    classes.answer(id, 1, 1, Marked("K = 5", {}))
        id = busy_class(workers[0])
        assert len(workers[1].answers(id, 1)) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_class_outlives_the_deletion_of_its_log(tmp_path):
    file = tmp_path / "classes"
    with closing(Database(file)) as database:
        id = busy_class(classes := Classes(database))
        Path(f"{file}-wal").unlink()
        with pytest.raises(StoreDown):
            classes.answer(id, 1, 2, Marked("K = 5", {}))
        classes.answer(id, 1, 2, Marked("K = 5", {}))
    with closing(Database(file)) as restarted:
        assert [it.choice for it in Classes(restarted).answers(id, 1)] == ["K = 3", "K = 5"]


def test_a_full_disk_refuses_an_answer_and_keeps_her_last(tmp_path):
    with closing(Database(tmp_path / "classes")) as database:
        id, long = busy_class(classes := Classes(database)), Marked("K = 5", {}, bytes(50_000))

        def allow(pages):
            with database.transaction() as connection:
                connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}").all()

        allow(1)
        with pytest.raises(StoreDown, match="may be full"):
            classes.answer(id, 1, 1, long)
        assert [it.choice for it in classes.answers(id, 1)] == ["K = 3"]
        allow(10_000)
        classes.answer(id, 1, 1, long)
        assert [it.choice for it in classes.answers(id, 1)] == ["K = 5"]


@pytest.mark.skipif(os.name == "nt", reason="sets POSIX permissions")
def test_a_read_only_folder_takes_no_answer():
    with tempfile.TemporaryDirectory() as name, ExitStack() as undo:
        file = Path(name, "classes")
        with closing(Database(file)) as database:
            id = busy_class(Classes(database))
        file.chmod(0o444)
        file.parent.chmod(0o555)
        if os.geteuid() == 0:  # who may write anywhere
            os.seteuid(65534)
            undo.callback(os.seteuid, 0)
        for path, reason in ((file, "read-only"), (file.with_name("new"), "nowhere to keep")):
            with closing(Database(path)) as database, pytest.raises(StoreDown, match=reason):
                Classes(database).answer(id, 1, 1, Marked("K = 5", {}))
