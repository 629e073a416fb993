from player.plugin import PlayerGame

GAME = PlayerGame(kind="quiz")
