"""What an instructor and a student can do in a class. Any process can answer any call."""

import hashlib
import hmac
import re
import threading
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar

import orjson
from cachetools import TTLCache, cached
from werkzeug.exceptions import Forbidden, TooManyRequests

from components.classroom.live.activity import Activity, Plan, Situation, Task, followed
from components.classroom.live.fits import Fits
from components.classroom.live.lines import Lines
from components.classroom.live.members import nickname, own_seed
from components.classroom.live.question import Question
from components.classroom.live.vote import Vote
from components.classroom.live.words import Words, paired, reworded, reworded_answer
from components.classroom.store.access import Store
from components.classroom.store.records import Answer, Class, Phase, Round
from components.framework.link import Link
from components.framework.picture import Column, Picture
from components.framework.wording import sentences
from components.labs.catalogue import LABS
from components.lessons.lecture import OWN, edition_of, lecture_tour
from components.lessons.tours import Tour, TourFile, tour_json, tour_of, tours
from components.server.capacity import Lane
from components.server.downloads import table_csv
from components.server.responses import JSON, Body
from core.checks import InputError
from core.language import ENGLISH, language, speaking, tr

T = TypeVar("T")
ACTIVITIES: dict[str, type[Activity]] = {it.kind: it for it in (Question, Lines, Vote, Fits)}
# Addresses share a few counters, so that the store holds no address.
BUCKETS = 4096


class LiveClasses:
    def __init__(self, store: Store, start_key: str = "") -> None:
        self._store, self._start_key = store, start_key
        # The instructor has a lane of her own, so that the room's answers never keep her waiting.
        self._instructors = Lane(running=2, waiting=2)
        # A round's plan never changes, nor do its answers once it is revealed.
        self._activity = _briefly_kept(self._read_activity, 32)
        self._words = _briefly_kept(self._make_words, 32)
        self._result = _briefly_kept(self._make_result, 4)
        self.lecture = _briefly_kept(self._read_lecture, 4)

    def start(self, secret: str, key: str, address: str) -> Class:
        if self._start_key and not key:
            raise Forbidden(tr("This server asks for a key to start a class."))
        if self._start_key:
            is_right = hmac.compare_digest(key.strip().encode(), self._start_key.encode())
            self._guess(f"key {address}", lambda: is_right, Forbidden(tr("That is not the key.")))
        return self._store.classes.start(_digest(secret))

    def find(self, typed: str, address: str) -> Class:
        code = re.sub(r"[^A-Z0-9]", "", typed.upper())
        look = partial(self._store.classes.with_code, code)
        refusal = InputError(tr("No class has that code. Check it against the projector."))
        found: Class = self._guess(f"code {address}", look, refusal)
        return found

    def read(self, id: str) -> Class:
        return self._store.classes.read(id)

    def join(self, room: Class, token: str) -> dict[str, Any]:
        member = self._store.classes.join(room.id, _digest(token, room.id))
        return {"nickname": nickname(room.id, member), "seed": own_seed(room.id, member)}

    def member(self, id: str, token: str) -> tuple[Class, int]:
        room, member = self._store.classes.member(id, _digest(token, id))
        if member is None:
            raise Forbidden(tr("You have not joined this class."))
        return room, member

    def answer(self, room: Class, member: int, number: int, values: Mapping[str, str]) -> str:
        """The choice as it was understood, once it is safely stored."""
        with speaking(ENGLISH):
            activity = self._activity(room.id, number)
        marked = _in_english(lambda: activity.mark(values, member))
        self._store.classes.answer(room.id, number, member, marked)
        return marked.choice

    def own_answer(self, room: Class, member: int) -> Answer | None:
        return next(iter(self._store.classes.answers(room.id, room.round, member)), None)

    def result(self, room: Class, own: Answer | None) -> Picture | None:
        """It follows from her choice and its numbers, and not from who she is."""
        if room.phase != "revealed":
            return None
        return self._result(room.id, room.round)(own and reworded_answer(own, self.words(room)))

    def words(self, room: Class) -> Words:
        """Those of the latest round."""
        return self._words(room.id, room.round)

    def taught_with(self, id: str, secret: str) -> Class:
        """The class, for its instructor alone. The methods below take it only from here."""
        room = self.read(id)
        if not hmac.compare_digest(room.secret_digest, _digest(secret)):
            raise Forbidden(tr("Only the instructor can do that."))
        return room

    def lead(self, room: Class, address: str, answered: bool) -> Class:
        """Phones follow this address, or are free if it is empty."""
        link = address and followed(Link.read(address, LABS).public())
        view = {"link": link, "answered": answered} if link else None
        return self._store.classes.show(room.id, view)

    def keep_lecture(self, room: Class, lecture: TourFile) -> str:
        """The name by which links know it. An edit changes that, and so phones ask afresh."""
        name = edition_of(lecture)
        played = self._instructors.run(lambda: tour_json(lecture_tour(lecture, name)))
        self._store.classes.keep_lecture(room.id, played, lecture.model_dump())
        return name

    def offers(self, room: Class, address: str) -> list[dict[str, Any]]:
        def listed() -> list[dict[str, Any]]:
            situation = self._situation(room, address)
            on_slide = situation.step and situation.step.slide  # nobody can see its lab
            kinds = [Question] if on_slide else [*ACTIVITIES.values()]
            return [asdict(it) for kind in kinds for it in kind.offers(situation)]

        return self._instructors.run(listed)

    def open(
        self, room: Class, number: int, address: str, kind: str, options: Mapping[str, str]
    ) -> Class:
        if kind not in ACTIVITIES:
            raise InputError(tr("An activity is one of {kinds}.", kinds=", ".join(ACTIVITIES)))

        def prepared() -> tuple[Task, Plan]:
            situation = self._situation(room, address)
            task, plan = ACTIVITIES[kind].prepare(situation, options)
            return task, plan | {"asked": [str(situation.link), dict(options)]}

        task, plan = self._instructors.run(lambda: _in_english(prepared))
        return self._store.classes.open_round(room.id, Round(number, kind, asdict(task), plan))

    def advance(self, room: Class, number: int, phase: Phase) -> Class:
        return self._store.classes.advance(room.id, number, phase)

    def board(self, room: Class) -> tuple[int, Picture]:
        """How many have answered the latest round, and its picture."""
        activity, answers = self._answered(room.id, room.round)
        revealed = room.phase == "revealed"
        return len(answers), self._instructors.run(lambda: activity.picture(answers, revealed))

    @speaking(ENGLISH)
    def answers_csv(self, room: Class) -> str:
        rows: list[dict[str, Any]] = []
        for number in range(1, room.round + 1):
            activity, answers = self._answered(room.id, number)
            about = {"Round": number, "Activity": activity.kind, "Question": activity.task.title}
            about["View"] = activity.plan.get("link", "").removeprefix(".")
            rows += [
                about | {"Student": activity.name_of(it), "Choice": it.choice, **it.numbers}
                for it in answers
            ]
        names = dict.fromkeys(name for row in rows for name in row) or ["Round"]
        return table_csv([Column(name, [row.get(name) for row in rows]) for name in names])

    def end(self, room: Class) -> None:
        self._store.classes.end(room.id)

    def _guess(self, who: str, look: Callable[[], Any], refusal: Exception) -> Any:
        """Only wrong guesses count, so a hall behind one address can all type the right code."""
        bucket = zlib.crc32(who.encode()) % BUCKETS
        if self._store.classes.has_missed_too_often(bucket):
            said = tr("Too many wrong tries came from this network. Wait a minute.")
            instead = tr("You can also scan the QR code.") if who.startswith("code") else ""
            raise TooManyRequests(sentences(said, instead))
        if found := look():
            return found
        self._store.classes.count_miss(bucket)
        raise refusal

    def _situation(self, room: Class, address: str) -> Situation:
        def before() -> tuple[Activity, list[Answer]] | None:
            return self._answered(room.id, room.round) if room.round else None

        link = Link.read(address, LABS).public()
        tour = self._tour(room, link.texts.get("tour", ""))
        return Situation(link, link.lab.scene(link.bare().texts, draft=True), before, tour)

    def _tour(self, room: Class, name: str) -> Tour | None:
        if not name.startswith(OWN):
            return tours().get(name)
        return tour_of(self._own_lecture(room.id), name)

    def _own_lecture(self, id: str) -> TourFile:
        return TourFile.model_validate(self._store.classes.lecture(id).plan)

    def _read_lecture(self, id: str, _edition: str) -> Body:
        return Body.of(orjson.dumps(self._store.classes.lecture(id).task), JSON)

    def _answered(self, id: str, number: int) -> tuple[Activity, list[Answer]]:
        words, answers = self._words(id, number), self._store.classes.answers(id, number)
        return self._activity(id, number), [reworded_answer(it, words) for it in answers]

    def _make_words(self, id: str, number: int) -> Words:
        if language() is ENGLISH:
            return {}
        round = self._store.classes.round(id, number)
        if "asked" not in round.plan:  # an earlier release stored it
            return {}
        address, options = round.plan["asked"]
        situation = replace(self._situation(self.read(id), address), before=lambda: None)
        tour = situation.link.texts.get("tour", "")
        if tour.startswith(OWN) and tour != edition_of(self._own_lecture(id)):
            return {}  # she has edited it since
        task, plan = ACTIVITIES[round.kind].prepare(situation, options)
        return dict([*paired(round.plan, plan), *paired(round.task, asdict(task))])

    def _read_activity(self, id: str, number: int) -> Activity:
        round = self._store.classes.round(id, number)
        if words := self._words(id, number):
            round = replace(
                round, task=reworded(round.task, words), plan=reworded(round.plan, words)
            )
        return ACTIVITIES[round.kind](id, round)

    def _make_result(self, id: str, number: int) -> Callable[[Answer | None], Picture]:
        activity, answers = self._answered(id, number)
        return activity.result(answers)


def _briefly_kept(make: Callable[[str, Any], T], count: int) -> Callable[[str, Any], T]:
    kept: TTLCache[Any, T] = TTLCache(count, ttl=60)
    return cached(kept, lambda *key: (*key, language()), condition=threading.Condition())(make)


def _in_english(work: Callable[[], T]) -> T:
    """For what is stored. A refusal is worked out again, to be in the reader's language."""
    try:
        with speaking(ENGLISH):
            return work()
    except InputError:
        if language() is not ENGLISH:
            work()
        raise


def _digest(secret: str, salt: str = "") -> str:
    """Browsers make their own secrets, so that asking twice starts or joins only once."""
    if not re.fullmatch(r"[0-9a-f]{32,64}", secret):
        raise Forbidden(tr("This request carries no usable secret."))
    return hashlib.sha256(f"{salt}{secret}".encode()).hexdigest()
