"""Puts every view into Flask-Admin."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def init_console(app: "Flask") -> None:
    # Imported here, so that a process which only reads a file does not spend seconds on loading every view.
    from flask_admin import Admin
    from flask_admin.theme import Bootstrap4Theme

    from console import audit, results, upkeep
    from console.accounts import AccountRecords
    from console.chores import add_chore
    from console.control import Control, plan_for
    from console.cover import CoverPage
    from console.dashboard import Dashboard
    from console.games import GameRecords
    from console.guide.page import Guide
    from console.kinds import GAMES
    from console.menu import menu_groups
    from console.new_game import NewGame
    from console.preparing import wiring as preparing
    from console.questions import wiring as questions
    from console.settings import SettingsPage
    from console.shifts import wiring as shifts
    from console.teams import TeamRecords
    from runtime.moved import MOVED_VIEWS
    from runtime.web.uploads import allow_uploads

    admin = Admin(app, index_view=Dashboard(), theme=Bootstrap4Theme(base_template="console/base.html"))
    app.add_template_global(menu_groups)
    app.add_template_global(plan_for)
    add_chore(app, app.extensions["smena"].games.finish_deleting)
    game_views = []
    for game in GAMES:
        for view in game.views(app):
            view.of_kind = game.kind
            game_views.append(view)
    editors = {view.kind: view for view in game_views if isinstance(view, GameRecords)}
    app.jinja_env.globals.update(CONSOLE_GAMES={game.kind: game for game in GAMES}, EDITORS=editors)
    bank = questions.views(app, {game.kind: game.question_sets for game in GAMES if game.question_sets})
    people = (*shifts.views(app), TeamRecords(), AccountRecords())
    tools = [view for package in (preparing, results, audit, upkeep) for view in package.views(app)]
    guide = Guide([topic for game in GAMES for topic in game.guide])
    app.add_template_global(guide.help_url)
    pages = (NewGame(), CoverPage(), SettingsPage(), guide)
    for view in (*game_views, *bank, Control(editors), *people, *tools, *pages):
        admin.add_view(view)
        endpoints = [view.endpoint]
        if earlier := MOVED_VIEWS.get(view.endpoint):
            app.register_blueprint(view.blueprint, name=earlier.endpoint, url_prefix=earlier.url)
            endpoints.append(earlier.endpoint)
        for endpoint in endpoints if view.upload_mb else ():
            allow_uploads(app, endpoint, view.upload_mb)
