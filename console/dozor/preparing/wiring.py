"""The package's views."""

from flask import Flask
from flask_admin import BaseView

from console.dozor.preparing.code_page import CodeGenerator
from console.dozor.preparing.printing import QuestPrints
from console.dozor.preparing.sheet_pages import PointSheets


def views(app: Flask) -> list[BaseView]:
    return [PointSheets(), CodeGenerator(), QuestPrints()]
