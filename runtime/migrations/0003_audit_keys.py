"""Gives the audit log's entries their keys, by the sentences that the first release stored."""

import json
from collections.abc import Iterator
from typing import Any

from peewee import Database
from playhouse.migrate import SchemaMigrator

Details = dict[str, Any]

ACTIONS = {
    "Set a new password for %(person)s": "account.password_set",
    "Deleted the backup %(name)s": "backup.deleted",
    "Downloaded the backup %(name)s": "backup.downloaded",
    "Started a backup": "backup.started",
    "Ended the quiz as a loss for all": "boom.ended",
    "Imported questions into “%(name)s”: %(count)s": "boom.questions_imported",
    "Copied the question set “%(name)s”": "boom.set_copied",
    "Created the account %(person)s (%(role)s) from the command line": "cli.account_created",
    "Set a new password for %(person)s from the command line": "cli.password_set",
    "Made a change at %(address)s": "console.unnamed_change",
    "Renewed the demo’s passwords": "demo.passwords_renewed",
    "Removed the demo": "demo.removed",
    "Undid manual points no. %(number)s of “%(team)s”": "dozor.adjustment_undone",
    "Accepted “%(code)s” at “%(point)s”, worth %(points)s": "dozor.code_accepted",
    "Accepted “%(code)s” as “%(old)s” at “%(point)s”, worth %(points)s": "dozor.code_corrected",
    "Entered “%(code)s” for “%(team)s” at “%(point)s”": "dozor.code_entered",
    "Generated codes: %(count)s": "dozor.codes_generated",
    "Published the edits of the points": "dozor.edits_published",
    "Answered a call for help from “%(team)s”: %(text)s": "dozor.help_answered",
    "Accepted the late code “%(code)s” from “%(team)s” at “%(point)s”": "dozor.late_code_entered",
    "Withdrew “%(point)s” and kept its scores": "dozor.point_closed",
    "Moved the point “%(point)s” in the order": "dozor.point_moved",
    "Let “%(team)s” skip “%(point)s”": "dozor.point_skipped",
    "Withdrew “%(point)s” with its scores": "dozor.point_withdrawn",
    "Added points from a spreadsheet: %(count)s": "dozor.points_added",
    "Replaced the points from a spreadsheet: %(count)s": "dozor.points_replaced",
    "Changed the teams and their routes": "dozor.routes_changed",
    "Changed the score of “%(team)s” by %(points)s: %(reason)s": "dozor.score_adjusted",
    "Confirmed that “%(code)s” is wrong at “%(point)s”": "dozor.suspect_dismissed",
    "Gave “%(team)s” %(time)s more at “%(point)s”": "dozor.time_added",
    "Changed the duels’ settings": "duel.settings_changed",
    "Announced the game": "game.announced",
    "Cancelled the game": "game.cancelled",
    "Copied the game from “%(title)s”": "game.copied",
    "Counted the game in the standings": "game.counted",
    "Created the game": "game.created",
    "Exported the game as a file": "game.exported",
    "Finished the game": "game.finished",
    "Froze the standings": "game.frozen",
    "Imported the game from a file": "game.imported",
    "Left the game out of the standings": "game.left_out",
    "Opened the game to everyone": "game.opened_to_all",
    "Paused the game": "game.paused",
    "Renewed the projector’s link": "game.projector_link_renewed",
    "Resumed the game": "game.resumed",
    "Revealed the standings": "game.revealed",
    "Revealed the standings up to place %(place)s": "game.revealed_in_part",
    "Let the game try again after a fault": "game.revived",
    "Started the game": "game.started",
    "Took the game back to a draft": "game.taken_back",
    "Paused the team “%(team)s”": "game.team_paused",
    "Resumed the team “%(team)s”": "game.team_resumed",
    "Added the shift’s teams to the quest": "game.teams_added",
    "Wrote to everyone: %(text)s": "game.wrote_to_all",
    "Wrote to the team “%(team)s”: %(text)s": "game.wrote_to_team",
    "Opened joining early": "knockout.joining_opened",
    "Looked at the payout details of %(person)s": "knockout.payout_seen",
    "Marked the prize of %(person)s as handed over": "knockout.prize_handed_over",
    "Marked the prize of %(person)s as still owed": "knockout.prize_owed",
    "Removed the knockout’s video %(number)s": "knockout.video_removed",
    "Uploaded the knockout’s video %(number)s": "knockout.video_uploaded",
    "Changed: %(thing)s": "record.changed",
    "Created: %(thing)s": "record.created",
    "Deleted: %(thing)s": "record.deleted",
    "Replaced the login card of %(person)s": "roster.card_replaced",
    "Downloaded the roster of “%(shift)s”": "roster.downloaded",
    "Enrolled players in “%(shift)s”: %(count)s": "roster.enrolled",
    "Enrolled %(person)s in “%(shift)s”": "roster.enrolled_one",
    "Moved %(person)s to the team “%(team)s”": "roster.moved",
    "Took players off the roster of “%(shift)s”: %(count)s": "roster.taken_off",
    "Changed the settings: registration is %(joining)s, payout details over HTTP are %(payout)s": "settings.changed",
    "Opened login cards of “%(shift)s”: %(count)s": "shift.cards_opened",
    "Ended the shift “%(shift)s”": "shift.ended",
    "Erased the personal data of “%(shift)s”. People: %(count)s": "shift.erased",
    "Renewed the projector’s link for the shift “%(shift)s”": "shift.projector_link_renewed",
    "Saved the standings of “%(shift)s”, with the points %(points)s": "shift.standings_saved",
    "Renewed the invitation link of the team “%(team)s”": "team.invitation_renewed",
    "Opened the check-in": "tournament.check_in_opened",
    "Checked in “%(person)s”": "tournament.checked_in",
    "Confirmed a match: %(result)s": "tournament.confirmed",
    "Corrected a match: %(result)s": "tournament.corrected",
    "Disqualified “%(person)s”": "tournament.disqualified",
    "Took “%(person)s” off the list of entrants": "tournament.entrant_removed",
    "Hid the tournament from the lists": "tournament.hidden",
    "Brought the tournament back to the lists": "tournament.listed",
    "Changed a match’s room": "tournament.match_room_changed",
    "Recorded a no-show: %(result)s": "tournament.no_show",
    "Reinstated “%(person)s”": "tournament.reinstated",
    "Changed the tournament’s room": "tournament.room_changed",
    "Moved “%(person)s” to seed %(seed)s": "tournament.seeded",
    "Changed the tournaments’ settings": "tournament.settings_changed",
}
PHRASES = {
    "question set “%(name)s”": "boom.question_set",
    "point “%(name)s”": "dozor.point",
    "%(step)s, with a reset": "game.with_reset",
    "account %(person)s (%(role)s)": "record.account",
    "game “%(name)s”": "record.game",
    "record %(number)s": "record.other",
    "shift “%(name)s”": "record.shift",
    "team “%(name)s”": "record.team",
    "Blocked": "role.blocked",
    "Moderator": "role.moderator",
    "Organiser": "role.organiser",
    "Player": "role.participant",
    "allowed": "settings.allowed",
    "not allowed": "settings.not_allowed",
    "Match %(number)s. %(ruling)s": "tournament.in_match",
    "nobody came": "tournament.nobody_came",
    "%(ruling)s. Reason: %(reason)s": "tournament.with_reason",
    "“%(person)s” won": "tournament.won",
    "“%(person)s” won, %(score)s": "tournament.won_with_score",
}
KEYS = ACTIONS | PHRASES


def up(migrator: SchemaMigrator, db: Database) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    run('ALTER TABLE audit_entry ADD COLUMN "key" VARCHAR(255)')
    run("ALTER TABLE audit_entry ADD COLUMN wording VARCHAR(255)")
    for entry, template, stored in run("SELECT id, template, CAST(details AS TEXT) FROM audit_entry").fetchall():
        details = json.loads(stored)
        key = next((ACTIONS[each] for each in _sentences(template, details) if each in ACTIONS), None)
        values = (key, KEYS.get(template), json.dumps(_with_keys(details), ensure_ascii=False), entry)
        run('UPDATE audit_entry SET "key" = ?, wording = ?, details = ? WHERE id = ?', *values)


def _sentences(template: str, details: Details) -> Iterator[str]:
    yield template
    for value in details.values():
        if isinstance(value, dict):
            yield from _sentences(value["template"], value["details"])


def _with_keys(details: Details) -> Details:
    return {
        name: value | {"wording": KEYS.get(value["template"]), "details": _with_keys(value["details"])}
        if isinstance(value, dict)
        else value
        for name, value in details.items()
    }
