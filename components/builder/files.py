"""A lecture as a tour file, and a tour as a lecture to edit."""

from dataclasses import asdict

import tomli_w

from components.lessons.lecture import lecture_tour
from components.lessons.tours import Tour, TourFile, checked

NEEDED = ("title", "link", "text")


def tour_file(lecture: TourFile) -> str:
    """With only the keys that say something. It is checked, so that it will open again."""
    lecture_tour(lecture, "")
    tables = [lecture.model_dump(exclude={"step"}, exclude_defaults=True)]
    for step in checked(lecture).step:
        keys = asdict(step) | {"link": step.link.removeprefix(".")}
        tables.append({key: value for key, value in keys.items() if value or key in NEEDED})
    # One at a time, as the library would put short steps on a single line.
    return "\n[[step]]\n".join(tomli_w.dumps(table, multiline_strings=True) for table in tables)


def lecture_from(tour: Tour) -> TourFile:
    steps = list(tour.steps)
    return checked(TourFile(title=tour.title, summary=tour.summary, week=tour.week, step=steps))
