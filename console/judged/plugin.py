from console.judged.judges import Judges
from console.plugin import ConsoleGame

GAME = ConsoleGame(kind="judged", views=lambda _app: [Judges()])
