"""Put a user's model and table in the labs. It is for a process that serves nobody else."""

from dataclasses import replace

from components.labs.your_data.shelf import shelf
from components.notebook.exhibit import YOURS, Exhibit
from components.notebook.own_family import own_family
from components.page.pages import PAGES, add_pages
from components.teaching.families import FAMILIES
from core.tables.examples import Example


def install(exhibit: Exhibit) -> None:
    if exhibit.model:
        FAMILIES[YOURS] = own_family(exhibit.model, exhibit)
    if table := exhibit.table:
        shelf()[YOURS] = Example(
            "Your DataFrame",
            "table",
            outcome=table.outcome,
            inputs=table.inputs,
            content=table.frame,
        )
    add_pages(*(replace(PAGES[lab], opening=query) for lab, query in exhibit.links.items()))
