"""Every reading and change of the store. A change that is repeated has the effect of one."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, select, update

from components.classroom.store import records
from components.classroom.store.database import Database
from components.classroom.store.records import Answer, Class, Ended, Marked, Phase, Round
from components.classroom.store.schema import ANSWERS, CLASSES, MEMBERS, MISSES, ROUNDS, VERSIONS
from core.checks import InputError
from core.language import tr

# No vowels, so that a code spells nothing, and no two that look alike from the back row.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPRSTVWXZ3479", 6
# The instructor's own lecture is kept as a round that no request can name: its task is what phones
# play, and its plan what she wrote.
LECTURE = -1
CLASS_FIELDS = [CLASSES.c[field.name] for field in fields(Class)]
ROUND_FIELDS = [ROUNDS.c[field.name] for field in fields(Round)]
ANSWER_FIELDS = [ANSWERS.c[field.name] for field in fields(Answer)]

# What every phone asks is written once: building a statement takes longer than running it.
ALIVE = select(*CLASS_FIELDS).where(CLASSES.c.started > bindparam("oldest"))
BY_ID, BY_CODE, BY_SECRET = (
    ALIVE.where(CLASSES.c[name] == bindparam("key")) for name in ("id", "code", "secret_digest")
)
CHANGE = update(CLASSES).where(CLASSES.c.id == bindparam("key"))
LOCK, COUNT_ANSWER = (CHANGE.values(sent=CLASSES.c.sent + more) for more in (0, 1))
NEW_MEMBER, NEW_ANSWER = insert(MEMBERS), insert(ANSWERS)


def _where(statement: Any, *names: str) -> Any:
    return statement.filter_by(**{name: bindparam(name) for name in names})


MEMBER = _where(select(MEMBERS.c.number), "class_id", "token_digest")
ANSWERED = _where(select(*ANSWER_FIELDS), "class_id", "round").order_by(ANSWERS.c.place)
OWN_ANSWER = _where(ANSWERED, "member")
WITHDRAW = _where(delete(ANSWERS), "class_id", "round", "member")
MISSED = _where(select(func.sum(MISSES.c.misses)), "bucket", "minute")


class Classes:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = database, clock

    def start(self, secret_digest: str) -> Class:
        self.erase_expired()
        with self._database.transaction() as connection:
            _lock_all(connection)
            if started := self._found(connection, BY_SECRET, secret_digest):
                return started
            taken = set(connection.scalars(select(CLASSES.c.code)))
            if len(taken) >= records.MOST_CLASSES:
                raise InputError(tr("This server has as many classes as it can hold. Try later."))
            code = next(code for code in iter(_new_code, None) if code not in taken)
            names = {"id": secrets.token_hex(10), "code": code, "secret_digest": secret_digest}
            connection.execute(insert(CLASSES).values(started=self._clock(), **names))
            return self._read(connection, names["id"])

    def read(self, id: str) -> Class:
        with self._database.transaction() as connection:
            return self._read(connection, id)

    def with_code(self, code: str) -> Class | None:
        with self._database.transaction() as connection:
            return self._found(connection, BY_CODE, code)

    def end(self, id: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(CLASSES).where(CLASSES.c.id == id))
        self._database.scrub()

    def erase_expired(self) -> None:
        with self._database.transaction() as connection:
            expired = CLASSES.c.started <= self._oldest()
            erased = connection.execute(delete(CLASSES).where(expired)).rowcount
            connection.execute(delete(MISSES).where(MISSES.c.minute < self._minute()))
        if erased:
            self._database.scrub()

    def join(self, id: str, token_digest: str) -> int:
        """The member's number, from 1."""
        with self._database.transaction() as connection:
            number = self._change(connection, id).members + 1
            if known := _member(connection, id, token_digest):
                return known
            if number > records.MOST_MEMBERS:
                raise InputError(
                    tr(
                        "This class is full: it holds {most_members} students.",
                        most_members=records.MOST_MEMBERS,
                    )
                )
            member = {"class_id": id, "number": number, "token_digest": token_digest}
            connection.execute(NEW_MEMBER, member)
            connection.execute(CHANGE, {"key": id, "members": number})
            return number

    def member(self, id: str, token_digest: str) -> tuple[Class, int | None]:
        with self._database.transaction() as connection:
            return self._read(connection, id), _member(connection, id, token_digest)

    def show(self, id: str, view: Mapping[str, Any] | None) -> Class:
        with self._database.transaction() as connection:
            return self._change(connection, id, view=view, revision=CLASSES.c.revision + 1)

    def keep_lecture(self, id: str, played: Mapping[str, Any], written: Mapping[str, Any]) -> None:
        with self._database.transaction() as connection:
            self._change(connection, id)
            connection.execute(delete(ROUNDS).filter_by(class_id=id, number=LECTURE))
            kept = Round(LECTURE, "lecture", played, written)
            connection.execute(insert(ROUNDS), {"class_id": id, **vars(kept)})

    def lecture(self, id: str) -> Round:
        return self.round(id, LECTURE)

    def open_round(self, id: str, round: Round) -> Class:
        """Nothing happens unless it is the next round."""
        with self._database.transaction() as connection:
            before = self._change(connection, id)
            if round.number != before.round + 1:
                return before
            if round.number > records.MOST_ROUNDS:
                raise InputError(
                    tr(
                        "A class can have {most_rounds} rounds. Start a new one.",
                        most_rounds=records.MOST_ROUNDS,
                    )
                )
            connection.execute(insert(ROUNDS), {"class_id": id, **vars(round)})
            earlier = (ANSWERS.c.class_id == id) & (ANSWERS.c.round == before.round)
            connection.execute(update(ANSWERS).where(earlier).values(drawing=b""))
            opened = {"round": round.number, "phase": "open", "task": round.task}
            return self._change(connection, id, revision=before.revision + 1, **opened)

    def advance(self, id: str, number: int, phase: Phase) -> Class:
        """Phases run one way, so a request that comes late undoes nothing."""
        with self._database.transaction() as connection:
            before = self._change(connection, id)
            if number != before.round or phase == "open" or before.phase in (phase, "closed"):
                return before
            return self._change(connection, id, phase=phase, revision=before.revision + 1)

    def answer(self, id: str, number: int, member: int, marked: Marked) -> None:
        """It takes the place of the member's earlier answer in this round."""
        with self._database.transaction() as connection:
            connection.execute(COUNT_ANSWER, {"key": id})
            now = self._read(connection, id)
            if (now.round, now.phase) != (number, "open"):
                raise InputError(tr("This round has closed, so that answer does not count."))
            key = {"class_id": id, "round": number, "member": member}
            connection.execute(WITHDRAW, key)
            connection.execute(NEW_ANSWER, key | vars(marked) | {"place": now.sent})

    def round(self, id: str, number: int) -> Round:
        with self._database.transaction() as connection:
            query = select(*ROUND_FIELDS).filter_by(class_id=id, number=number)
            if row := connection.execute(query).first():
                return Round(*row)
        raise InputError(tr("This class has no such round."))

    def answers(self, id: str, number: int, member: int | None = None) -> list[Answer]:
        """In the order of their arrival."""
        query = ANSWERED if member is None else OWN_ANSWER
        key = {"class_id": id, "round": number, "member": member}
        with self._database.transaction() as connection:
            return [Answer(*row) for row in connection.execute(query, key)]

    def has_missed_too_often(self, bucket: int) -> bool:
        key = {"bucket": bucket, "minute": self._minute()}
        with self._database.transaction() as connection:
            return (connection.scalar(MISSED, key) or 0) >= records.MOST_MISSES

    def count_miss(self, bucket: int) -> None:
        key = {"bucket": bucket, "minute": self._minute()}
        with self._database.transaction() as connection:
            _lock_all(connection)
            one_more = update(MISSES).filter_by(**key).values(misses=MISSES.c.misses + 1)
            if not connection.execute(one_more).rowcount:
                connection.execute(insert(MISSES), key)

    def _minute(self) -> int:
        return int(self._clock() // 60)

    def _oldest(self) -> float:
        return self._clock() - records.LIFETIME_SECONDS

    def _found(self, connection: Connection, query: Executable, key: str) -> Class | None:
        row = connection.execute(query, {"key": key, "oldest": self._oldest()}).first()
        return Class(*row) if row else None

    def _read(self, connection: Connection, id: str) -> Class:
        if found := self._found(connection, BY_ID, id):
            return found
        raise Ended

    def _change(self, connection: Connection, id: str, **values: Any) -> Class:
        """Lock the class until the transaction ends, change it, and read it."""
        connection.execute(CHANGE.values(values) if values else LOCK, {"key": id})
        return self._read(connection, id)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _lock_all(connection: Connection) -> None:
    connection.execute(update(VERSIONS).values(version=VERSIONS.c.version))


def _member(connection: Connection, id: str, token_digest: str) -> int | None:
    key = {"class_id": id, "token_digest": token_digest}
    number: int | None = connection.scalar(MEMBER, key)
    return number
