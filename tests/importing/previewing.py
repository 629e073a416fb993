"""Answering an import's preview, as a browser would send its form."""

from lxml import html

from console.importing.choices import field_key


def fields_of(page):
    (form,) = html.fromstring(page.text).xpath("//form[@id='mending']")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value.replace("\n", "\r\n"))
    return fields


def answer(console, url, page, changes):
    """Names are such as `leave_out`, `cell:0:row 7`, `heading:2:SHEET`, `header::SHEET` and `answer::KEY`."""
    return console.post(url, fields_of(page) | {_field(name): value for name, value in changes.items()})


def _field(name):
    *kind, key = name.split(":", 2)
    return ":".join([*kind, field_key(key)])


def is_open(page, summary):
    (details,) = html.fromstring(page.text).xpath("//details[summary[contains(., $text)]]", text=summary)
    return "open" in details.attrib
