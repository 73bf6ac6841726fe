"""The Lectures page: the tours, then a card for each textbook figure, by chapter."""

from dash import html
from dash.development.base_component import Component

from components.labs.catalogue import LABS
from components.lessons.course import chapter_title, chapters
from components.lessons.gallery import GalleryCard, gallery_cards
from components.lessons.tours import Tour, tours
from components.page.tags import action, tag, thumbnail_of
from core.language import N_, tr, trn

CREDIT = N_(
    "Each card opens a live view on our own simulated data. ISL is An Introduction to Statistical "
    "Learning, by James, Witten, Hastie and Tibshirani. ESL is The Elements of Statistical "
    "Learning, by Hastie, Tibshirani and Friedman."
)
HOW = N_(
    "Each step is a live lab with a question for the class. Page Down moves on, and P presents."
)


def gallery() -> list[Component]:
    jumps, sections = [], []
    for chapter in (*chapters(), None):
        if cards := [_card(card) for card in gallery_cards() if card.chapter == chapter]:
            title = chapter_title(chapter)
            jumps.append(action(title, data_jump=f"chapter-{chapter}"))
            sections.append(tag(html.H3, title, id=f"chapter-{chapter}", tabIndex=-1))
            sections.append(html.Div(cards, className="plates"))
    return [
        html.H2(tr("Tours")),
        html.P(tr(HOW)),
        html.Div([_tour(tour) for tour in tours().values()], className="tours"),
        html.H2(tr("The textbook’s figures")),
        html.P(tr(CREDIT)),
        html.Div(jumps, className="chapters"),
        *sections,
    ]


def _tour(tour: Tour) -> Component:
    steps = html.Ol([html.Li(tag(html.A, step.title, href=step.link)) for step in tour.steps])
    return html.Div(
        [
            html.H3(tour.title),
            html.P(tour.summary),
            tag(html.A, tr("Start the tour"), href=tour.steps[0].link, className="start"),
            html.Details(
                [html.Summary(trn("The one step", "All {count} steps", len(tour.steps))), steps]
            ),
        ],
        className="card tour",
    )


def _card(card: GalleryCard) -> Component:
    lab = LABS[card.lab]
    picture = thumbnail_of(lab.name, f"{card.settings}&figures={card.figures}")
    return tag(
        html.A,
        [picture, html.Strong(card.after), html.Span(card.title), html.Small(str(lab.title))],
        href=card.href,
        className="card plate",
    )
