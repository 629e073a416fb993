"""Camp shifts: a roster with its login cards, teams and games."""

from runtime.shifts.finding import current_shift, find_shift, has_ended, next_name, no_roster, open_shifts, require_open

__all__ = ["current_shift", "find_shift", "has_ended", "next_name", "no_roster", "open_shifts", "require_open"]
