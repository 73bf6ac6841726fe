"""Small pieces of messages."""


def quoted(text: object) -> str:
    """A user's name or value, cut short enough for a message."""
    whole = str(text)
    return f"“{whole}”" if len(whole) <= 60 else f"“{whole[:59]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
