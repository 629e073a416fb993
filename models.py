"""The tables and their constraints. Times are integer milliseconds since the epoch.

A change here needs a migration in runtime/migrations; a test compares the two.
"""

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CharField,
    DatabaseProxy,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    JSONField,
    Model,
    TextField,
)

db = DatabaseProxy()


class Table(Model):
    id = AutoField()

    class Meta:
        database = db
        legacy_table_names = False
        # A form that is saved must not write back columns that the engine has changed meanwhile.
        only_save_dirty = True


class ScoreField(DoubleField):
    """A whole number comes back as an integer. Judges' marks may have two decimals."""

    def python_value(self, value: float | None) -> float | None:
        return int(value) if value is not None and value == int(value) else value


class Option(Table):
    """A server-wide value."""

    key = CharField(unique=True)
    value = JSONField()


class Account(Table):
    login = CharField(max_length=40)
    login_key = CharField(unique=True)  # the login without letter case
    password_hash = CharField()
    role = CharField(default="player", index=True)
    name = CharField(max_length=120, default="")
    phone = CharField(null=True, unique=True)  # E.164
    blocked = BooleanField(default=False)
    is_demo = BooleanField(default=False)
    created_at = BigIntegerField()
    seen_at = BigIntegerField(null=True)  # the last contact, written every few seconds
    # In the video game that a tournament is played in. Only a match's sides and staff get them.
    game_name = CharField(default="")
    game_uid = CharField(default="")


class Shift(Table):
    """A camp shift: a roster, its teams and its games."""

    name = CharField(max_length=120)
    ends_at = BigIntegerField(null=True)  # login cards stop working then
    place_points = JSONField(default=list)  # what the standings give for the first place, the second, and so on
    duels_counted = BooleanField(default=False)  # a duel belongs to no shift, so it cannot be marked itself
    standings_shown = BooleanField(default=False)  # on its players' home pages
    projector_key = CharField(null=True, unique=True)
    programme_shows_drafts = BooleanField(default=False)
    nominations = TextField(default="")  # for diplomas, as they were typed
    erased_at = BigIntegerField(null=True)
    created_at = BigIntegerField()


class RosterEntry(Table):
    shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
    shift_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    card_digest = CharField(null=True, unique=True)
    card_sealed = TextField(null=True)  # encrypted with the data folder's card key, so that it can be printed again

    class Meta:
        indexes = ((("shift", "account"), True),)


class Departure(Table):
    """Someone was taken off the roster. The shift's erasure still covers them, and its standings keep them."""

    shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
    shift_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int

    class Meta:
        indexes = ((("shift", "account"), True),)


class Token(Table):
    """One sign-in, by cookie or by bearer token. Only a digest of the secret is kept."""

    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    digest = CharField(unique=True)
    card = ForeignKeyField(RosterEntry, null=True, on_delete="CASCADE")  # the login card that it was made with
    card_id: int | None
    created_at = BigIntegerField()
    contacts = JSONField(null=True)  # when it was last in touch, for a game that credits what was done with no signal


class Game(Table):
    kind = CharField()
    title = CharField(max_length=120)
    starts_at = BigIntegerField(null=True)
    timezone = CharField()
    auto_start = BooleanField(default=True)
    settings = JSONField(default=dict)  # authored, in a shape that belongs to the kind
    host = ForeignKeyField(Account, null=True, on_delete="SET NULL")
    host_id: int | None
    shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
    shift_id: int | None
    roster_only = BooleanField(default=False)  # only the shift's roster may play and watch
    counted = BooleanField(default=False)  # in the shift's standings
    counting = JSONField(null=True)  # by what, and with what weight. None: as suits its kind
    resettled = IntegerField(default=0)  # grows when a move or an erasure changes its sides, which adds no event
    projector_key = CharField(null=True, unique=True)  # the secret in the projector page's link
    cover = CharField(null=True)  # a stored picture, which whoever may see the game may see
    listed = BooleanField(default=True)
    practice = BooleanField(default=False)
    is_demo = BooleanField(default=False)
    created_at = BigIntegerField()

    # Only the engine writes these. All but the last two follow from the journal.
    status = CharField(default="DEVELOP", index=True)
    paused = BooleanField(default=False)
    seq = IntegerField(default=0)
    due_at = BigIntegerField(null=True, index=True)
    finished_at = BigIntegerField(null=True)
    suspended_at = BigIntegerField(null=True)
    fault = TextField(null=True)


class GamePass(Table):
    """Ties an account to the one game that it was made for."""

    game = ForeignKeyField(Game, on_delete="CASCADE")
    game_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
    account_id: int
    # As a RosterEntry's, if it is handed over on paper.
    card_digest = CharField(null=True, unique=True)
    card_sealed = TextField(null=True)


class JournalEntry(Table):
    game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
    seq = IntegerField()
    at = BigIntegerField()
    name = CharField()
    version = IntegerField()
    data = TextField()
    actor = IntegerField(null=True)  # no foreign key: the journal outlives an erased account
    # Set on a command's last event, so that a repeat of the command gets the same reply.
    command_id = CharField(max_length=64, null=True)
    outcome = CharField(null=True)

    class Meta:
        indexes = ((("game", "seq"), True),)


class RefusedCommand(Table):
    game = ForeignKeyField(Game, on_delete="CASCADE")
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    at = BigIntegerField()
    reason = CharField()
    body = JSONField()


class AuditEntry(Table):
    """One thing that staff did, as a key and its values. It outlives the game, so it keeps the title."""

    at = BigIntegerField()
    actor = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
    actor_id: int | None
    person = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")  # whom it was done to
    person_id: int | None
    game = ForeignKeyField(Game, null=True, on_delete="SET NULL")
    game_id: int | None
    game_title = CharField(default="")
    key = CharField(null=True)  # of the action; None if it was recorded as a bare sentence
    wording = CharField(null=True)  # the key of the whole sentence: the action's, or that of a phrase around it
    template = TextField()  # that sentence as it was then
    details = JSONField(default=dict)


class SentForm(Table):
    """A form that was sent lately, so that a repeat gets the same reply. Only that very request can open it."""

    digest = CharField(unique=True)
    at = BigIntegerField(index=True)
    sealed_reply = TextField(null=True)  # None while the first request is at work


class LastSave(Table):
    """Who last saved something that is edited in a form, so that a stale form can say so."""

    subject = CharField(unique=True)
    account = ForeignKeyField(Account, on_delete="CASCADE")
    at = BigIntegerField()


class Entrant(Table):
    """Who plays in which game, copied from the journal so that it can be searched."""

    game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
    game_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    played_for = CharField(null=True)  # their team's name when the game finished
    # Their team of the shift when the game started. No foreign key: it may be deleted before the finish.
    first_team_id = IntegerField(null=True)
    first_team_name = CharField(null=True)

    class Meta:
        indexes = ((("game", "account"), True),)


class Side(Table):
    """The place of a team, a player or a bare name in a game that has finished. A reset deletes it."""

    game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
    game_id: int
    seat = IntegerField()
    name = CharField(null=True)  # None: a single player, who goes by login
    place = IntegerField()
    score = ScoreField(null=True)
    final = BooleanField()  # not while the game is frozen, or reopened by a correction
    earns = BooleanField(default=True)  # points in a shift's standings

    # Whom it played for in which shift, as things stood at the first finish.
    shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
    shift_id: int | None
    team_id = IntegerField(null=True)  # no foreign key: a deleted team keeps its points
    team_name = CharField(null=True)  # with no `team_id`, guests under their own name
    player = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")  # whom a bare name meant
    player_id: int | None

    class Meta:
        indexes = ((("game", "seat"), True),)


class Result(Table):
    """One player's share in a final Side."""

    game = ForeignKeyField(Game, on_delete="CASCADE")
    game_id: int
    account = ForeignKeyField(Account, null=True, on_delete="SET NULL")
    account_id: int | None
    team = CharField(null=True)
    place = IntegerField()
    score = ScoreField(null=True)
    seat = IntegerField(null=True)


class Team(Table):
    name = CharField(max_length=120)
    invitation = CharField(unique=True)
    shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
    shift_id: int | None
    # A team that came in a game file belongs to that game; the others can be chosen for any.
    only_for = ForeignKeyField(Game, null=True, on_delete="CASCADE")
    only_for_id: int | None
    is_demo = BooleanField(default=False)


class Member(Table):
    team = ForeignKeyField(Team, on_delete="CASCADE", index=False)
    team_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int

    class Meta:
        indexes = ((("team", "account"), True),)


class TeamDivision(Table):
    """The division that a shift's team is in, such as the juniors."""

    shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
    shift_id: int
    team_id = IntegerField()  # no foreign key: a deleted team keeps its place in its division
    name = CharField()

    class Meta:
        indexes = ((("shift", "team_id"), True),)


class ShiftAward(Table):
    """Points that staff gave to a team or to a person outside any game. A fine's are negative."""

    shift = ForeignKeyField(Shift, on_delete="CASCADE")
    shift_id: int
    team_id = IntegerField(null=True)  # no foreign key: a deleted team keeps its points
    team_name = CharField(null=True)
    account = ForeignKeyField(Account, null=True, on_delete="CASCADE")
    account_id: int | None
    hundredths = IntegerField()
    reason = TextField()
    at = BigIntegerField()


class TeamCard(Table):
    """The account that plays for a team of a shift from its counsellor's phone."""

    shift = ForeignKeyField(Shift, on_delete="CASCADE")
    shift_id: int
    team = ForeignKeyField(Team, null=True, on_delete="SET NULL", unique=True)  # None: it waits to be erased
    team_id: int | None
    account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
    account_id: int
    card_digest = CharField(null=True, unique=True)
    card_sealed = TextField(null=True)


class ProgrammeLine(Table):
    """Its day and hours are on the server's wall clock, as 2027-07-05 and 09:30."""

    shift = ForeignKeyField(Shift, on_delete="CASCADE")
    day = CharField(null=True)  # None: every day
    starts = CharField(null=True)  # None: all day
    ends = CharField(null=True)
    title = CharField(max_length=120)
    game = ForeignKeyField(Game, null=True, on_delete="CASCADE")  # one that has no start time
    game_id: int | None


class GameTeam(Table):
    """A team that the organiser has put in a game."""

    game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
    game_id: int
    team = ForeignKeyField(Team, on_delete="CASCADE")
    team_id: int
    route = JSONField(default=list)  # ids of the game's places, where each team has an order of its own

    class Meta:
        indexes = ((("game", "team"), True),)


# Its released names.
DozorTeam = GameTeam
Game.dozorteam_set, Team.dozorteam_set = Game.gameteam_set, Team.gameteam_set  # type: ignore[attr-defined]


class DozorPoint(Table):
    game = ForeignKeyField(Game, on_delete="CASCADE")
    game_id: int
    position = IntegerField()
    title = CharField(max_length=120)
    transit_hint = TextField(default="")
    transit_image = CharField(null=True)
    transit_sound = CharField(null=True)
    transit_video = CharField(null=True)
    point_hint = TextField(default="")
    point_image = CharField(null=True)
    point_sound = CharField(null=True)
    point_video = CharField(null=True)
    transit_s = IntegerField()
    round_s = IntegerField()  # 0: no limit
    wrong_penalty = IntegerField(default=0)
    needed = IntegerField(null=True)
    planned_codes = JSONField(default=list)  # [{"points", "bonus"}], imported with no text and not yet generated
    place = JSONField(null=True)  # {"lat", "lon", "radius_m"}
    timeout_penalty_s = IntegerField(null=True)


class DozorCode(Table):
    point = ForeignKeyField(DozorPoint, on_delete="CASCADE")
    point_id: int
    value = CharField(max_length=100)
    points = IntegerField()
    bonus = BooleanField(default=False)
    exact = BooleanField(default=False)
    spellings = JSONField(default=list)
    label = CharField(default="")
    bonus_s = IntegerField(default=0)
    reveals = TextField(null=True)
    reveals_image = CharField(null=True)
    task = TextField(null=True)
    task_image = CharField(null=True)
    open_for = IntegerField(default=1)  # 0: the whole quest


class DozorHint(Table):
    """A further hint, which opens some time into the round, or is bought."""

    point = ForeignKeyField(DozorPoint, on_delete="CASCADE")
    point_id: int
    after_s = IntegerField()
    text = TextField(default="")
    image = CharField(null=True)
    sound = CharField(null=True)
    video = CharField(null=True)
    cost = IntegerField(default=0)
    cost_s = IntegerField(default=0)


class DozorPicture(Table):
    """A picture that any text of its point may show, as `![](name)`."""

    point = ForeignKeyField(DozorPoint, on_delete="CASCADE", index=False)
    point_id: int
    name = CharField()
    image = CharField()

    class Meta:
        indexes = ((("point", "name"), True),)


class Winner(Table):
    """A knockout's champion."""

    game = ForeignKeyField(Game, on_delete="CASCADE", unique=True)
    game_id: int
    account = ForeignKeyField(Account, null=True, on_delete="SET NULL")
    account_id: int | None
    prize = CharField(default="")
    moves_made = IntegerField(null=True)  # with none, every digit was chosen by lot
    won_at = BigIntegerField()
    handed_over_at = BigIntegerField(null=True)


class Payout(Table):
    """Where to send a player's prize."""

    account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
    sealed = TextField()  # encrypted with the data folder's payout key


class PayoutReveal(Table):
    """An organiser looked at a winner's payout details. It outlives the game, so it keeps the title."""

    at = BigIntegerField()
    organiser = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
    organiser_id: int | None
    owner = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
    owner_id: int | None
    game_title = CharField()


class DuelTicket(Table):
    """A search for an opponent."""

    account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
    account_id: int
    created_at = BigIntegerField()
    held_until = BigIntegerField(null=True)  # for a search from the page, which must keep renewing it


class QuestionSet(Table):
    title = CharField(max_length=120)
    language = CharField(null=True)
    built_in = CharField(null=True, unique=True)  # the name of the shipped set that it came from
    open_to_players = BooleanField(default=False)
    # Questions that came in a game file belong to that game; the other sets can be chosen for any.
    only_for = ForeignKeyField(Game, null=True, on_delete="CASCADE")
    only_for_id: int | None
    created_at = BigIntegerField()


class Question(Table):
    question_set = ForeignKeyField(QuestionSet, on_delete="CASCADE")
    question_set_id: int
    position = IntegerField()
    text = TextField()
    answers = JSONField(default=list)  # [{"text", "correct"}]
    keep_order = BooleanField(default=False)
    type = CharField(default="choice")
    details = JSONField(default=dict)  # its other fields as a game file has them, such as "accept" and "comment"


class QuizRound(Table):
    game = ForeignKeyField(Game, on_delete="CASCADE")
    game_id: int
    position = IntegerField()
    title = CharField(max_length=120, default="")


class QuizQuestion(Table):
    """With no `time_s` or `points`, it takes the game's."""

    round = ForeignKeyField(QuizRound, on_delete="CASCADE")
    round_id: int
    position = IntegerField()
    type = CharField(default="choice")
    text = TextField()
    time_s = IntegerField(null=True)
    points = IntegerField(null=True)
    answers = JSONField(default=list)  # [{"text", "correct"}]
    accept = JSONField(default=list)
    reject = JSONField(default=list)
    value = DoubleField(null=True)
    comment = TextField(default="")
    image = CharField(null=True)
    sound = CharField(null=True)
    video = CharField(null=True)
    comment_image = CharField(null=True)


class TournamentListing(Table):
    """What the lists, their filters and the moderators' queue need of a tournament, copied from the journal."""

    game = ForeignKeyField(Game, on_delete="CASCADE", unique=True)
    game_id: int
    format = CharField()
    entrants = IntegerField(default=0)
    capacity = IntegerField()
    reported = IntegerField(default=0)
    disputed = IntegerField(default=0)
    rated = BooleanField(null=True)  # whether its matches count in the ratings; None until its draw has been read


class Club(Table):
    """A team that a player founded, and that lasts from one tournament to the next. Disbanding keeps the row."""

    name = CharField(max_length=120)
    name_key = CharField(null=True, unique=True)  # the name as a reader would compare it; None frees the name
    tag = CharField()
    logo = CharField(null=True)
    captain = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
    captain_id: int | None
    founder = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
    founder_id: int | None
    invitation = CharField(null=True, unique=True)
    created_at = BigIntegerField()
    disbanded_at = BigIntegerField(null=True)


class ClubMember(Table):
    club = ForeignKeyField(Club, on_delete="CASCADE", index=False)
    club_id: int
    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    joined_at = BigIntegerField()

    class Meta:
        indexes = ((("club", "account"), True),)


class ClubEntry(Table):
    """A club's seat in a tournament, copied from the journal so that it can be searched."""

    game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
    game_id: int
    club = ForeignKeyField(Club, on_delete="CASCADE")
    club_id: int
    seat = IntegerField()
    # Accounts. The next tournament's line-up starts from them.
    players = JSONField(default=list)
    substitutes = JSONField(default=list)

    class Meta:
        indexes = ((("game", "club"), True),)


class ClubNotice(Table):
    """Something that happened to a person in a club, until they have read it."""

    account = ForeignKeyField(Account, on_delete="CASCADE")
    account_id: int
    club = ForeignKeyField(Club, on_delete="CASCADE")
    club_id: int
    person = ForeignKeyField(Account, null=True, on_delete="CASCADE", backref="+")  # whom its words name
    person_id: int | None
    key = CharField()  # of its phrase
    reason = TextField(default="")  # an organiser's
    at = BigIntegerField()


class RatedMatch(Table):
    """A played match that counts in the ratings, copied from the journal."""

    # None: it counts no more, and waits to be taken out of the ratings.
    game = ForeignKeyField(Game, null=True, on_delete="SET NULL", index=False)
    game_id: int | None
    match = IntegerField()
    stage = CharField()
    at = BigIntegerField()
    sides = JSONField()  # [{"seat", "place", "score"}]

    class Meta:
        indexes = ((("game", "match"), True),)


class Rating(Table):
    """A club's or a player's, after their latest match. The figures are None while they have none."""

    club = ForeignKeyField(Club, null=True, on_delete="CASCADE", unique=True)
    club_id: int | None
    account = ForeignKeyField(Account, null=True, on_delete="CASCADE", unique=True)
    account_id: int | None
    points = IntegerField(null=True, index=True)
    played = IntegerField(null=True)
    won = IntegerField(null=True)
    drawn = IntegerField(null=True)


class Appearance(Table):
    """A club or a player in a rated match, and their figures after it, which are None until it is worked out."""

    match = ForeignKeyField(RatedMatch, on_delete="CASCADE")
    match_id: int
    rating = ForeignKeyField(Rating, on_delete="CASCADE", index=False)
    rating_id: int
    seat = IntegerField()
    at = BigIntegerField()  # the match's, so that one index gives a history in order
    due = IntegerField()  # 0, or why it must be worked out
    mu = DoubleField(null=True)
    sigma = DoubleField(null=True)
    gain = IntegerField(null=True)
    played = IntegerField(null=True)
    won = IntegerField(null=True)
    drawn = IntegerField(null=True)

    class Meta:
        indexes = ((("rating", "at", "match"), False), (("due", "at", "match"), False))


class Season(Table):
    """Tournaments whose places add up to one public table."""

    name = CharField(max_length=120)
    place_points = JSONField(default=list)  # for the first place, the second, and so on


class SeasonEntry(Table):
    season = ForeignKeyField(Season, on_delete="CASCADE")
    season_id: int
    game = ForeignKeyField(Game, on_delete="CASCADE", unique=True)
    game_id: int
