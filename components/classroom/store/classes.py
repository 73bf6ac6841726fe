"""Every reading and change of the store. A change that is repeated has the effect of one."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from components.classroom.store import records
from components.classroom.store.database import Database
from components.classroom.store.records import Answer, Class, Ended, Marked, Phase, Round
from components.classroom.store.schema import ANSWERS, CLASSES, MEMBERS, MISSES, ROUNDS, VERSIONS
from core.checks import InputError

# No vowels, so that a code spells nothing, and no two that look alike from the back row.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPRSTVWXZ3479", 6
# The instructor's own lecture is kept as a round that no request can name: its task is what phones
# play, and its plan what she wrote.
LECTURE = -1
CLASS_FIELDS = [CLASSES.c[field.name] for field in fields(Class)]
ROUND_FIELDS = [ROUNDS.c[field.name] for field in fields(Round)]
ANSWER_FIELDS = [ANSWERS.c[field.name] for field in fields(Answer)]


class Classes:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = database, clock

    def start(self, secret_digest: str) -> Class:
        self.erase_expired()
        with self._database.transaction() as connection:
            _lock_all(connection)
            if started := self._found(connection, CLASSES.c.secret_digest == secret_digest):
                return started
            taken = set(connection.scalars(select(CLASSES.c.code)))
            if len(taken) >= records.MOST_CLASSES:
                raise InputError("This server has as many classes as it can hold. Try later.")
            code = next(code for code in iter(_new_code, None) if code not in taken)
            names = {"id": secrets.token_hex(10), "code": code, "secret_digest": secret_digest}
            connection.execute(insert(CLASSES).values(started=self._clock(), **names))
            return self._read(connection, names["id"])

    def read(self, id: str) -> Class:
        with self._database.transaction() as connection:
            return self._read(connection, id)

    def with_code(self, code: str) -> Class | None:
        with self._database.transaction() as connection:
            return self._found(connection, CLASSES.c.code == code)

    def end(self, id: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(CLASSES).where(CLASSES.c.id == id))
        self._database.scrub()

    def erase_expired(self) -> None:
        with self._database.transaction() as connection:
            erased = connection.execute(delete(CLASSES).where(~self._alive())).rowcount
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
                raise InputError(f"This class is full: it holds {records.MOST_MEMBERS} students.")
            member = {"class_id": id, "number": number, "token_digest": token_digest}
            connection.execute(insert(MEMBERS), member)
            self._change(connection, id, members=number)
            return number

    def member(self, id: str, token_digest: str) -> int | None:
        with self._database.transaction() as connection:
            return _member(connection, id, token_digest)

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
                raise InputError(f"A class can have {records.MOST_ROUNDS} rounds. Start a new one.")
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
            now = self._change(connection, id, sent=CLASSES.c.sent + 1)
            if (now.round, now.phase) != (number, "open"):
                raise InputError("This round has closed, so that answer does not count.")
            key = {"class_id": id, "round": number, "member": member}
            connection.execute(delete(ANSWERS).filter_by(**key))
            connection.execute(insert(ANSWERS), key | vars(marked) | {"place": now.sent})

    def round(self, id: str, number: int) -> Round:
        with self._database.transaction() as connection:
            query = select(*ROUND_FIELDS).filter_by(class_id=id, number=number)
            if row := connection.execute(query).first():
                return Round(*row)
        raise InputError("This class has no such round.")

    def answers(self, id: str, number: int, member: int | None = None) -> list[Answer]:
        """In the order of their arrival."""
        query = select(*ANSWER_FIELDS).filter_by(class_id=id, round=number)
        if member is not None:
            query = query.filter_by(member=member)
        with self._database.transaction() as connection:
            return [Answer(*row) for row in connection.execute(query.order_by(ANSWERS.c.place))]

    def has_missed_too_often(self, bucket: int) -> bool:
        query = select(func.sum(MISSES.c.misses)).filter_by(bucket=bucket, minute=self._minute())
        with self._database.transaction() as connection:
            return (connection.scalar(query) or 0) >= records.MOST_MISSES

    def count_miss(self, bucket: int) -> None:
        key = {"bucket": bucket, "minute": self._minute()}
        with self._database.transaction() as connection:
            _lock_all(connection)
            one_more = update(MISSES).filter_by(**key).values(misses=MISSES.c.misses + 1)
            if not connection.execute(one_more).rowcount:
                connection.execute(insert(MISSES), key)

    def _minute(self) -> int:
        return int(self._clock() // 60)

    def _alive(self) -> ColumnElement[bool]:
        return CLASSES.c.started > self._clock() - records.LIFETIME_SECONDS

    def _found(self, connection: Connection, which: ColumnElement[bool]) -> Class | None:
        row = connection.execute(select(*CLASS_FIELDS).where(which, self._alive())).first()
        return Class(*row) if row else None

    def _read(self, connection: Connection, id: str) -> Class:
        if found := self._found(connection, CLASSES.c.id == id):
            return found
        raise Ended

    def _change(self, connection: Connection, id: str, **values: Any) -> Class:
        """Lock the class until the transaction ends, change it, and read it."""
        change = update(CLASSES).filter_by(id=id).values(values or {"sent": CLASSES.c.sent})
        connection.execute(change)
        return self._read(connection, id)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _lock_all(connection: Connection) -> None:
    connection.execute(update(VERSIONS).values(version=VERSIONS.c.version))


def _member(connection: Connection, id: str, token_digest: str) -> int | None:
    query = select(MEMBERS.c.number).filter_by(class_id=id, token_digest=token_digest)
    number: int | None = connection.scalar(query)
    return number
