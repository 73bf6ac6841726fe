"""What a browser shows at an address that is no page."""

from html import escape

from components.framework.files import release

PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>No such page · U-Curve</title>
<link rel="icon" href="{static}/icon.svg">
<link rel="stylesheet" href="{static}/styles/palette.css">
<link rel="stylesheet" href="{static}/styles/base.css">
</head>
<body>
<main class="lost">
<h1>There is no such page</h1>
<p>The link may have been mistyped or cut short.</p>
<p><a href="{root}">Open U-Curve</a>, or <a href="{root}gallery">see the lectures</a>.</p>
</main>
</body>
</html>"""


def missing_page(root: str) -> str:
    return PAGE.format(root=escape(root), static=escape(f"{root}r/{release()}/static"))
