"""A link to a view, read as the player reads it."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from components.framework.lab import Lab
from components.framework.query import OWN_SAMPLE, listed, read_query
from components.labs.catalogue import LABS
from components.page.pages import PAGES, page_at
from components.page.site import PAGE_KEYS
from core.checks import InputError

EXAMPLE = "http://127.0.0.1:8050/regression?df=25"
MARKABLE = (
    "Markable homework needs the server, which draws each student’s sample from her ID. "
    "To save the question, set it again without “Make it markable”."
)


@dataclass(frozen=True)
class Link:
    lab: Lab
    values: Mapping[str, str]
    options: Mapping[str, str]

    def __post_init__(self) -> None:
        if self.options.get("assignment"):
            raise InputError(MARKABLE)

    @property
    def withheld(self) -> set[str]:
        """The controls that the author keeps from the reader."""
        return listed(self.options.get("without", ""))

    @property
    def texts(self) -> dict[str, str]:
        """What the lab is asked. Each reader's own sample is one of the few that are saved."""
        return {k: text for k, text in self.values.items() if (k, text) != ("seed", OWN_SAMPLE)}

    @property
    def href(self) -> str:
        """Relative to the site's root. No link holds a table."""
        places = {setting.key: setting.kept_in for setting in self.lab.settings}

        def kept_in(place: str) -> dict[str, str]:
            return {k: text for k, text in self.values.items() if places.get(k, "query") == place}

        query = urlencode({**kept_in("query"), **self.options}, safe=",")
        fragment = urlencode(kept_in("fragment"))
        return f"./{self.lab.path}?{query}".rstrip("?") + f"#{fragment}".rstrip("#")


def read_link(href: str) -> Link:
    """An address from any server will do: only the end of its path names the lab."""
    try:
        address = urlsplit(href.strip())
    except ValueError:
        raise InputError(f"“{href[:80]}” is not a link such as {EXAMPLE}.") from None
    folder, _, last = address.path.rpartition("/")
    above = folder.rpartition("/")[2]
    page = page_at(above) if not last and page_at(above) else page_at(last) or PAGES.get(last)
    if page is None or page.lab is None or not href.strip():
        paths = ", ".join(f"/{lab.path}" for lab in LABS.values())
        raise InputError(f"“{href[:80]}” is not a link to a lab. The labs are {paths}.")
    if page.served:
        raise InputError(f"{page.title} needs the server, so it cannot be saved.")
    texts = read_query(f"{address.query}&{address.fragment}")
    values = {key: text for key, text in texts.items() if key not in PAGE_KEYS}
    return Link(page.lab, values, {key: texts[key] for key in PAGE_KEYS if key in texts})
