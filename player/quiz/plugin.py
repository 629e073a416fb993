"""What the players' side needs of the game."""

from flask import Flask

from player.plugin import PlayerGame, Projector
from player.quiz import pages
from scenarios.questions import ANSWER_LENGTH
from scenarios.quiz import views


def init_game(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    app.jinja_env.globals["QUIZ_ANSWER_LENGTH"] = ANSWER_LENGTH


PROJECTOR = Projector(
    script="js/quiz/projector.js",
    styles=["quiz-signs", "quiz-projector"],
    media=lambda game: views.media(game.play),
    join_at=lambda game: "quiz_pages.guest" if game.play.settings.guests else "pages.game",
    shows_running_places=False,  # the public view has them
    open_to_spectators=True,
)
GAME = PlayerGame(kind="quiz", init_game=init_game, projector=PROJECTOR)
