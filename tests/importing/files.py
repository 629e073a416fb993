"""The same rows, saved in the ways that people save them."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import odfdo
import xlwt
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


def xls(rows=None, **sheets):
    book = xlwt.Workbook()
    for title, content in (sheets or {"Sheet": rows}).items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(content):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
    return saved(book)


def ods(rows=None, **sheets):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for title, content in (sheets or {"Sheet": rows}).items():
        book.body.append(table := odfdo.Table(title))
        for row in content:
            table.append_row(odfdo.Row())
            table.set_row_values(table.height - 1, row)
    return saved(book)


def repacked(content, change, part="sheet1"):
    with ZipFile(BytesIO(content)) as source, ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if part in name else source.read(name))
    return packed.getvalue()


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()
