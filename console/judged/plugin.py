from console.plugin import ConsoleGame

GAME = ConsoleGame(kind="judged", views=lambda _app: [])
