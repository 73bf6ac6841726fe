"""Small pieces of messages."""


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def quoted(text: object) -> str:
    """A user's name or value, cut short enough for a message."""
    return f"“{shortened(str(text), 60)}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
