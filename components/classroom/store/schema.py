"""The tables. A change to them, or to the JSON inside them, needs a new VERSION."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

VERSION = 1
METADATA = MetaData()


def _of_class() -> Column[str]:
    return Column("class_id", ForeignKey("ucurve_classes.id", ondelete="CASCADE"), primary_key=True)


def _key(name: str) -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


# One row, which is also the lock for changes that belong to no one class.
VERSIONS = Table("ucurve_schema", METADATA, _key("id"), Column("version", Integer, nullable=False))
CLASSES = Table(
    "ucurve_classes",
    METADATA,
    Column("id", String, primary_key=True),
    Column("code", String, nullable=False, unique=True),
    Column("secret_digest", String, nullable=False, unique=True),
    Column("started", Double, nullable=False),
    *(Column(name, Integer, default=0) for name in ("members", "revision", "sent", "round")),
    Column("phase", String, default="closed"),
    Column("view", JSON),
    Column("task", JSON),
)
MEMBERS = Table(
    "ucurve_members",
    METADATA,
    _of_class(),
    _key("number"),
    Column("token_digest", String, nullable=False),
    UniqueConstraint("class_id", "token_digest"),
)
ROUNDS = Table(
    "ucurve_rounds",
    METADATA,
    _of_class(),
    _key("number"),
    Column("kind", String, nullable=False),
    Column("task", JSON, nullable=False),
    Column("plan", JSON, nullable=False),
)
ANSWERS = Table(
    "ucurve_answers",
    METADATA,
    _of_class(),
    _key("round"),
    _key("member"),
    Column("place", Integer, nullable=False),  # in the order of arrival
    Column("choice", String, nullable=False),
    Column("numbers", JSON, nullable=False),
    Column("drawing", LargeBinary, nullable=False),
)
MISSES = Table(
    "ucurve_misses", METADATA, _key("bucket"), _key("minute"), Column("misses", Integer, default=1)
)
