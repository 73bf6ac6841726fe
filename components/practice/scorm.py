"""A week's file as a SCORM 1.2 package. assets/practice/host.js talks to the platform."""

import io
import zipfile
from xml.sax.saxutils import escape

from components.practice.saved import file_title

PAGE = "index.html"
MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="ucurve-practice-week-{week}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="week-{week}" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{page}">
      <file href="{page}"/>
    </resource>
  </resources>
</manifest>
"""


def manifest(week: int) -> dict[str, str]:
    """By its path."""
    text = MANIFEST.format(week=week, title=escape(file_title(week)), page=PAGE)
    return {"imsmanifest.xml": text}


def package(week: int, html: str) -> bytes:
    held = io.BytesIO()
    with zipfile.ZipFile(held, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in (manifest(week) | {PAGE: html}).items():
            archive.writestr(path, text)
    return held.getvalue()
