"""What a browser shows at an address that is no page."""

from html import escape

from components.framework.files import release
from core.language import language, tr

PAGE = """<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · U-Curve</title>
<link rel="icon" href="{static}/icon.svg">
<link rel="stylesheet" href="{static}/styles/palette.css">
<link rel="stylesheet" href="{static}/styles/base.css">
</head>
<body>
<main class="lost">
<h1>{heading}</h1>
<p>{why}</p>
<p><a href="{root}">{home}</a> · <a href="{root}gallery">{lectures}</a></p>
</main>
</body>
</html>"""


def missing_page(root: str) -> str:
    parts = {
        "root": root,
        "static": f"{root}r/{release()}/static",
        "lang": language().code,
        "title": tr("No such page"),
        "heading": tr("There is no such page"),
        "why": tr("The link may have been mistyped or cut short."),
        "home": tr("Open U-Curve"),
        "lectures": tr("See the lectures"),
    }
    return PAGE.format(**{name: escape(text) for name, text in parts.items()})
