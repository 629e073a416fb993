"""The same rows, saved in the ways that people save them."""

import csv
from io import BytesIO, StringIO

from openpyxl import Workbook


def delimited(rows, delimiter=",", encoding="utf-8", **options):
    csv.writer(text := StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, content in (sheets or {"Sheet": rows}).items():
        sheet = book.create_sheet(title)
        for row in content:
            sheet.append(row)
    return saved(book)


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()
