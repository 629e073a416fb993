"""A hall quiz that one person can play against bots. It starts when somebody joins, and needs no host."""

from contextlib import suppress

from flask import Flask
from flask_babel import gettext
from peewee import fn

from console.demo_edits import game_is_changed
from models import Account, Entrant, Game
from runtime.services import services
from scenarios.commands import SetStatus
from scenarios.contract import Json
from scenarios.refusals import Refusal
from scenarios.state import SERVER, Status

LOOK_EVERY_MS = 2_000


def add_demo(players: list[Account]) -> None:
    bots = [gettext("Robo-Owl"), gettext("Robo-Fox"), gettext("Robo-Mole")]
    pace = {"autoplay": True, "read_s": 3, "answer_s": 6, "table": "round"}
    file = {
        "kind": "quiz",
        "title": gettext("Beat the robots (demo)"),
        "settings": {"scoring": "speed", "time_s": 20, "bots": bots} | pace,
        "rounds": _rounds(),
    }
    services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)


def start_once_joined(app: Flask) -> None:
    """A quiz that the organiser has changed is hers, and waits for her."""
    waiting = (Game.status == Status.WAITING_ACTIVE) & Game.is_demo & Game.suspended_at.is_null()
    joined = fn.EXISTS(Entrant.select().where(Entrant.game == Game.id))
    for game in list(Game.select().where(waiting, Game.kind == "quiz", joined)):
        if not game_is_changed(game):
            with app.app_context(), suppress(Refusal):  # she, or another worker, may have just started it
                services().engine.execute(game.id, SERVER, SetStatus(status=Status.ACTIVE))


def _answers(right: list[int], *texts: str) -> list[Json]:
    return [{"text": text, "correct": index in right} for index, text in enumerate(texts)]


def _rounds() -> list[Json]:
    forest = [
        {
            "text": gettext("Which of these trees drops its needles for the winter?"),
            "answers": _answers([2], gettext("Pine"), gettext("Spruce"), gettext("Larch"), gettext("Juniper")),
            "comment": gettext("Its soft needles turn yellow in autumn, and grow again in spring."),
        },
        {
            "type": "several",
            "text": gettext("Who sleeps through the winter? Choose all that do."),
            "answers": _answers([0, 3], gettext("Hedgehog"), gettext("Hare"), gettext("Wolf"), gettext("Brown bear")),
            "comment": gettext("The hare and the wolf look for food all winter."),
        },
        {
            "type": "typed",
            "text": gettext("Its needle sews nothing, and always points north. What is it?"),
            "time_s": 30,
            "accept": [gettext("Compass"), gettext("A compass")],
        },
    ]
    sky = [
        {
            "text": gettext("Which star is the nearest to the Earth?"),
            "answers": _answers([1], gettext("Sirius"), gettext("The Sun"), gettext("The Pole Star"), gettext("Vega")),
            "comment": gettext("Its light reaches us in about eight minutes."),
        },
        {
            "type": "number",
            "text": gettext("How many people walked on the Moon in the twentieth century?"),
            "value": 12,
            "comment": gettext("Six landings, with two people in each."),
        },
        {
            "text": gettext("Thunder comes three seconds after the flash. How far away is the storm?"),
            "answers": _answers([1], gettext("100 metres"), gettext("1 kilometre"), gettext("10 kilometres")),
            "points": 2000,
            "comment": gettext("Sound covers about 340 metres in a second."),
        },
    ]
    return [
        {"title": gettext("In the forest"), "questions": forest},
        {"title": gettext("In the sky"), "questions": sky},
    ]
