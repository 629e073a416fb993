"""Who may do what: every route, socket event and command. A new one must be added here."""

ORGANISER = {"organiser"}
STAFF = ORGANISER | {"moderator"}
HOSTS = ORGANISER | {"host"}  # in the host's own game
REFEREES = STAFF | HOSTS
PLAYER = {"player"}  # who plays in that game
SIGNED_IN = REFEREES | PLAYER
ANYONE = SIGNED_IN | {"visitor"}

# Flask-Admin gives these to every list of records.
_LIST = """GET /; GET,POST /new/; GET,POST /edit/; POST /delete/; GET /details/; POST /action/
    GET /export/<export_type>/; GET /ajax/lookup/; POST /ajax/update/"""
_LISTS = "boom boom/sets dozor dozor/points knockout people shifts teams tournament winners"


def _routes(roles, prefix, lines):
    """`lines` holds "METHODS PATH", apart by semicolons or line ends."""
    entries = (entry.split() for entry in lines.replace(";", "\n").splitlines() if entry.strip())
    return [((method, prefix + path), roles) for methods, path in entries for method in methods.split(",")]


ROUTES = dict(
    [
        *_routes(
            ANYONE,
            "",
            """
            GET /; GET /healthz; GET /signal; GET /language/<code>; GET /static/<filename>; GET /admin/static/<filename>
            GET,POST /login; GET,POST /register; GET,POST /card; POST /logout; GET /join/<invitation>
            GET /games/<game_id>; GET /projector/<key>; GET /projector/<key>/scene; GET /banner/<name>
            GET /boom/rules; GET /duel/rules; GET /knockout; GET /video/; GET /video/<number>
            """,
        ),
        *_routes(
            SIGNED_IN,
            "",
            """
            GET,POST /profile; GET,POST /profile/password; POST /profile/payout; POST /join/<invitation>
            GET /games/<game_id>/media/<name>; GET,POST /boom/new; GET,POST /tournaments/new
            GET,POST /duel; GET /duel/log; POST /duel/practice; POST /knockout/practice
            GET /dozor/connect; GET /test/socket
            """,
        ),
        *_routes(PLAYER, "", "POST /dozor/code/save"),
        *_routes(ORGANISER, "", "POST /dozor/admin/game/setStatus"),
        *_routes(
            ANYONE,
            "/api/v1",
            """
            POST /accounts; POST /tokens; GET /openapi.json; GET /games; GET /games/<game>
            GET /games/<game>/entrants; GET /games/<game>/matches; GET /games/<game>/matches/<match>
            """,
        ),
        *_routes(
            SIGNED_IN,
            "/api/v1",
            """
            DELETE /tokens/current; GET,PATCH /me; GET /me/history; GET /question-sets; GET,POST,DELETE /duel-queue
            POST /games; POST /games/<game>/commands
            """,
        ),
        *_routes(PLAYER, "/api/v1", "POST /games/<game>/reports"),
        *_routes(ORGANISER, "/api/v1", "POST /roster"),
        *_routes(
            STAFF,
            "/admin",
            """
            GET /; GET /games/; GET /games/<game_id>; GET /games/when; GET /dozor/contacts/
            GET /queue/; POST /queue/listed
            """,
        ),
        *(entry for name in _LISTS.split() for entry in _routes(ORGANISER, f"/admin/{name}", _LIST)),
        *_routes(
            ORGANISER,
            "/admin",
            """
            POST /games/<game_id>/command; POST /games/<game_id>/revive; GET /rehearsal/
            GET,POST /game-files/; GET,POST /game-files/copy; GET /game-files/export
            GET,POST /boom/import/; POST /boom/import/save; POST /boom/sets/copy/; GET /boom/sets/export.<extension>
            GET,POST /dozor/codes/; GET,POST /dozor/teams/; POST /dozor/points/move/; GET /dozor/print/
            GET /dozor/print/<sheet>; GET,POST /dozor/sheet/; POST /dozor/sheet/save
            GET /dozor/sheet/points.<extension>
            GET /dozor/sheet/template.<extension>; GET /dozor/log/; GET /dozor/live/; GET /dozor/live/accept/
            GET /dozor/live/chart/; GET /dozor/live/publish/; GET /dozor/live/team/; GET /dozor/live/withdraw/
            GET,POST /duel/; GET,POST /tournament-options/; GET /videos/; POST /videos/<number>; POST /winners/reveal/
            GET /shifts/<shift_id>; GET,POST /shifts/cards/; GET,POST /shifts/ending/; POST /shifts/ending/now
            GET,POST /shifts/import/; POST /shifts/import/save; POST /teams/invitation/
            GET /shifts/roster/; POST /shifts/roster/add; POST /shifts/roster/guests; POST /shifts/roster/move
            POST /shifts/roster/reissue; POST /shifts/roster/remove
            POST /shifts/roster/games/<game_id>/open; POST /shifts/roster/games/<game_id>/teams
            GET /results/; GET /results/<game_id>; GET /results/<game_id>/export.<extension>
            POST /results/<game_id>/freeze; POST /results/<game_id>/reveal; POST /results/<game_id>/link
            GET /standings/; GET,POST /standings/<shift_id>; GET /standings/<shift_id>/export.<extension>
            POST /standings/<shift_id>/link; GET /audit/; GET,POST /settings/; POST /demo/passwords; POST /demo/remove
            GET,POST /server/; GET /server/backups/<file>; POST /server/backups/<file>/delete
            """,
        ),
    ]
)

EVENTS = {
    ("/", "connect"): ANYONE,
    ("/", "watch"): ANYONE,
    ("/", "command"): SIGNED_IN,
    ("/", "watch_queue"): STAFF,
    ("/", "disconnect"): ANYONE,
    ("/dozor", "connect"): ANYONE,
    ("/dozor", "disconnect"): ANYONE,
}

_TEAM, _MATCH = {"team": "Ёжики"}, {"match": 1, "winner": "player1"}
_CODE, _ENTRANT = {"point": 1, "code": "мимо"}, {"entrant": "player4"}


def _common(hosts):
    return {
        "message": (hosts, {"text": "Привет"}),
        "pause": (hosts, {}),
        "resume": (hosts, {}),
        "set_status": (hosts, {"status": "ACTIVE"}),
        "freeze": (ORGANISER, {}),
        "reveal": (ORGANISER, {}),
    }


# By kind and type: who may send it, and fields that are well formed. Only quizzes and tournaments have a host.
COMMANDS = {
    "dozor": _common(ORGANISER)
    | {
        "enter_code": (PLAYER, _CODE),
        "arrive": (PLAYER, {"point": 1}),
        "call_for_help": (PLAYER, {"text": "Темно"}),
        "answer_help": (STAFF, _TEAM | {"call": 1, "text": "Идём"}),
        "add_time": (ORGANISER, _TEAM | {"point": 1, "seconds": 60}),
        "enter_for_team": (ORGANISER, _TEAM | _CODE),
        "dismiss_suspect": (ORGANISER, _CODE),
        "accept_code": (ORGANISER, _CODE | {"points": 1}),
        "publish": (ORGANISER, {}),
        "adjust_score": (ORGANISER, _TEAM | {"points": 1, "reason": "За смелость"}),
        "undo_adjustment": (ORGANISER, _TEAM | {"adjustment": 1}),
        "skip_point": (ORGANISER, _TEAM | {"point": 2}),
        "withdraw_point": (ORGANISER, {"point": 2}),
    },
    "knockout": _common(ORGANISER)
    | {"join": (SIGNED_IN, {}), "open_joining": (ORGANISER, {}), "choose": (PLAYER, {"round": 1, "value": 0})},
    "boom": _common(HOSTS)
    | {
        "join": (SIGNED_IN, {}),
        "leave": (SIGNED_IN, {}),
        "answer": (PLAYER, {"question": 1, "answer": 0}),
        "end": (HOSTS, {}),
    },
    "duel": _common(ORGANISER) | {"guess": (PLAYER, {"turn": 1, "value": 7}), "leave": (PLAYER, {})},
    "tournament": _common(HOSTS)
    | {
        "open_check_in": (HOSTS, {}),
        "check_in": (PLAYER, {}),
        "mark_present": (REFEREES, _ENTRANT),
        "seed": (HOSTS, _ENTRANT | {"seed": 1}),
        "remove_entrant": (HOSTS, _ENTRANT),
        "withdraw": (PLAYER, {}),
        "join": (SIGNED_IN, {}),
        "set_room": (HOSTS, {"room_id": "7"}),
        "report": (PLAYER, _MATCH),
        "confirm": (REFEREES, _MATCH),
        "no_show": (REFEREES, _MATCH),
        "correct": (REFEREES, _MATCH | {"reason": "Ошибка"}),
        "disqualify": (REFEREES, _ENTRANT | {"reason": "Ушёл"}),
        "reinstate": (REFEREES, _ENTRANT | {"reason": "Вернулся"}),
    },
}
BEFORE_THE_START = {
    "join",
    "withdraw",
    "open_joining",
    "open_check_in",
    "check_in",
    "mark_present",
    "seed",
    "remove_entrant",
}
