from console.plugin import ConsoleGame

GAME = ConsoleGame(kind="quiz", views=lambda _app: [])
