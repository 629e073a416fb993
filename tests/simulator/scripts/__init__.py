"""How each kind of game is set up and played, and what in it is secret."""

from tests.simulator.scripts.boom import BoomScript
from tests.simulator.scripts.dozor import DozorScript
from tests.simulator.scripts.duel import DuelScript
from tests.simulator.scripts.knockout import KnockoutScript
from tests.simulator.scripts.tournament import TournamentScript

SCRIPTS = (DozorScript, KnockoutScript, BoomScript, DuelScript, TournamentScript)
