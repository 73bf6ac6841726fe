"""What a visitor who arrives alone reads first, above the opening view."""

from core.language import N_

HEADLINE = N_("A hands-on course in statistical learning")
ABOUT_K = N_("The K nearest dots vote on a new point’s colour. Drag K: the test error makes a U.")
TOUR = "start-here"
WAYS = {
    "learn": (N_("Learn"), N_("Start here")),
    "practise": (N_("Practise"), N_("With hints")),
    "teach": (N_("Teach"), N_("13 ready weeks")),
}
