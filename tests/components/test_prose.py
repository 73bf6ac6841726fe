"""Markdown as anyone may write it."""

import re
from html.parser import HTMLParser

import pytest

from components.framework.prose import prose_html, prose_text
from components.labs.catalogue import LABS
from components.lessons.notes import notes_for
from components.lessons.tours import tours


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_every_formula_of_the_notes_and_tours_is_understood():
    texts = [text for name in LABS for text in notes_for(name).values()]
    steps = [step for tour in tours().values() for step in tour.steps]
    texts += [text for step in steps for text in (step.text, step.question, step.answer)]
    for text in texts:
        html = prose_html(text)
        assert html.count("<math") == len(re.findall(r"\$+[^$]+\$+", text)), text
        assert "\\" not in re.sub("<[^>]*>", "", html), text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) <javascript:alert(1)> [b](data:text/html,x)",
        '![" onload="x](https://a.example/x.png) ![b](//a.example/x.png) ![c](x.png)',
        "![a](data:image/svg+xml;base64,AAAA)",
        r"$\text{</script><img src=x>} \href{javascript:x}{y}$ $\frac{<img src=x>}{$",
        r'$\style{background:url(//a.example)}{x} \includegraphics{x.png} \color{" onclick="x}y$',
    ],
)
def test_a_text_brings_no_script_and_no_request(text):
    for tag, attributes in tags_in(prose_html(text)):
        assert tag in ("p", "a", "span", "code") or tag.startswith("m")
        assert not [name for name in attributes if re.match("on|src|style", name)]
        assert tag == "a" or "href" not in attributes
        assert not attributes.get("href", "").startswith(("javascript:", "data:"))


def test_a_picture_is_shown_only_if_the_text_holds_it():
    held, linked = (prose_html(f"![U]({at})") for at in ("data:image/png;base64,AA", "//a.example"))
    assert tags_in(held)[1][0] == "img"
    assert linked == '<p><a href="//a.example">U</a></p>\n'


def test_a_formula_may_touch_a_digit_and_a_dollar_sign_may_be_escaped():
    assert prose_html(r"A 2$\times$2 table").count("<math") == 1
    assert prose_html(r"From \$5 to \$10.") == "<p>From $5 to $10.</p>\n"


def test_plain_text_keeps_the_words_and_formulas():
    text = "Is **$K = 1$** the\n*best* [one](x), at {{k}}?\n\n$$a*b*c$$\n\n- 2 * 3 < `7`"
    assert prose_text(text) == "Is K = 1 the best one, at {{k}}? a*b*c 2 * 3 < 7"
