"""The package's views."""

from flask import Flask
from flask_admin import BaseView

from console.chores import add_chore
from console.diplomas.page import DiplomasPage
from console.erasing import DataCopies, data_copies, finish_erasure
from console.programme.page import ProgrammePage
from console.shifts.cards import CardSheets
from console.shifts.ending import Ending
from console.shifts.game_line import can_change_shift, place_in_shift
from console.shifts.imports import RosterImport
from console.shifts.moving import MoveGame
from console.shifts.records import ShiftRecords
from console.shifts.roster import RosterActions
from console.shifts.stale_ticks import log_mark
from console.shifts.team_cards import TeamCards, card_of_team
from runtime.erasure.carrying_out import REWRITE_AGAIN_MS
from runtime.erasure.rewriting import rewrite_is_owed
from runtime.erasure.unfinished import unfinished_erasure


def views(app: Flask) -> list[BaseView]:
    add_chore(app, finish_erasure, REWRITE_AGAIN_MS)
    app.add_template_global(unfinished_erasure)
    app.add_template_global(rewrite_is_owed)
    app.add_template_global(place_in_shift)
    app.add_template_global(log_mark)
    app.add_template_global(card_of_team)
    app.add_template_global(can_change_shift)
    app.add_template_global(data_copies)
    people = [ShiftRecords(), RosterImport(), RosterActions(), CardSheets(), TeamCards(), Ending(), DataCopies()]
    return [*people, MoveGame(), ProgrammePage(), DiplomasPage()]
