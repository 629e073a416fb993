"""Who may do what: every route, socket event and command. A new one must be added here, or to its game's kit."""

from tests.support.kits import KITS
from tests.support.roles import ANYONE, HOSTS, ORGANISER, PASS, SIGNED_IN, STAFF, console_lists, question_bank, routes

SHARED_ROUTES = (
    routes(
        ANYONE,
        "",
        """
        GET /; GET /healthz; GET /signal; GET /language/<code>; GET /static/<filename>; GET /admin/static/<filename>
        GET,POST /login; GET,POST /register; GET,POST /card; POST /logout; GET /join/<invitation>
        GET /games/<game_id>; GET /games/<game_id>/card; GET /games/worker.js
        GET /projector/<key>; GET /projector/<key>/scene
        GET /projector/<key>/media/<name>; GET /games/<game_id>/projector/media/<name>
        GET /colours/<code>.css; GET /media/site/<name>; GET /media/covers/<game_id>/<name>
        """,
    )
    | routes(
        SIGNED_IN,
        "",
        """
        GET,POST /profile; GET,POST /profile/password; POST /profile/payout; POST /join/<invitation>
        GET /games/<game_id>/media/<name>
        """,
    )
    | routes(ANYONE, "/api/v1", "POST /accounts; POST /tokens; GET /openapi.json; GET /games; GET /games/<game>")
    | routes(
        SIGNED_IN,
        "/api/v1",
        "GET,PATCH /me; GET /me/history; POST /games; POST /games/<game>/commands",
    )
    | routes(SIGNED_IN | PASS, "/api/v1", "DELETE /tokens/current")
    | routes(ORGANISER, "/api/v1", "POST /roster")
    | routes(ORGANISER, "/api/v1", "PUT /games/<game>/counting; GET /shifts/<shift>/standings")
    | routes(SIGNED_IN, "/shifts/<shift_id>", "GET /standings; GET /standings/line")
    | routes(ANYONE, "/admin", "GET /guide/; GET /guide/<topic>")
    | routes(STAFF, "/admin", "GET /; GET /games/; GET /games/<game_id>; GET /games/when")
    | console_lists("people", "shifts", "teams")
    | routes(
        ORGANISER,
        "/admin",
        """
        POST /games/<game_id>/command; POST /games/<game_id>/revive; GET /rehearsal/
        GET,POST /game-files/; GET,POST /game-files/copy; GET /game-files/export
        GET /shifts/<shift_id>; GET,POST /shifts/cards/; GET,POST /shifts/ending/; POST /shifts/ending/now
        GET,POST /shifts/import/; POST /shifts/import/save; POST /teams/invitation/
        GET /shifts/roster/; POST /shifts/roster/add; POST /shifts/roster/guests; POST /shifts/roster/move
        POST /shifts/roster/reissue; POST /shifts/roster/remove
        POST /shifts/roster/games/<game_id>/open; POST /shifts/roster/games/<game_id>/teams
        GET /results/; GET /results/<game_id>; GET /results/<game_id>/export.<extension>
        POST /results/<game_id>/freeze; POST /results/<game_id>/reveal; POST /results/<game_id>/link
        GET /standings/; GET,POST /standings/<shift_id>; GET /standings/<shift_id>/export.<extension>
        POST /standings/<shift_id>/awards; POST /standings/awards/<award_id>/take-back; GET /standings/<shift_id>/line
        GET,POST /standings/<shift_id>/divisions; POST /standings/<shift_id>/shown
        POST /standings/games/<game_id>/count
        POST /standings/<shift_id>/link; GET /audit/; GET,POST /settings/; POST /demo/passwords; POST /demo/remove
        GET /new-game/
        GET,POST /reach/; GET,POST /server/; GET /server/backups/<file>; POST /server/backups/<file>/delete
        GET /programme/; GET,POST /programme/<shift_id>; POST /programme/<shift_id>/place
        GET /programme/<shift_id>/print; GET /diplomas/
        GET,POST /diplomas/game/<game_id>; GET,POST /diplomas/shift/<shift_id>
        POST /shifts/team-cards/; POST /shifts/team-cards/replace; POST /shifts/team-cards/take-back
        POST /settings/purpose; GET,POST /cover/
        GET /server/copies/; POST /server/copies/delete; GET,POST /people/erase/; GET,POST /shifts/move-game/
        """,
    )
)
SHARED_ROUTES |= question_bank("questions")
ROUTES = SHARED_ROUTES | {route: roles for kit in KITS.values() for route, roles in kit.routes.items()}

# A team's card reads no more than a player. Of the rest it has these, and the routes inside its team's games.
TEAM_CARD_SENDS = {
    "/login",
    "/register",
    "/card",
    "/logout",
    "/api/v1/accounts",
    "/api/v1/tokens",
    "/api/v1/tokens/current",
}

EVENTS = {
    ("/", "connect"): ANYONE,
    ("/", "watch"): ANYONE,
    ("/", "project"): ANYONE,
    ("/", "command"): SIGNED_IN,
    ("/", "watch_queue"): STAFF,
    ("/", "disconnect"): ANYONE,
} | {event: roles for kit in KITS.values() for event, roles in kit.events.items()}


def _common(hosts):
    return {
        "message": (hosts, {"text": "Привет"}),
        "pause": (hosts, {}),
        "resume": (hosts, {}),
        "set_status": (hosts, {"status": "ACTIVE"}),
        "freeze": (ORGANISER, {}),
        "reveal": (ORGANISER, {}),
    }


# By kind and type: who may send it, and fields that are well formed.
COMMANDS = {kind: _common(HOSTS if kit.hosted else ORGANISER) | kit.commands for kind, kit in KITS.items()}
