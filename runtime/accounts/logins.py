"""Account ids to logins, for views. An id is never reused, and a login changes only when it is erased."""

from runtime.database.statements import run_sql

READ_TOGETHER = 256


class Logins:
    def __init__(self) -> None:
        self._known: dict[int, str] = {}

    def forget(self) -> None:
        self._known.clear()

    def __call__(self, account: int) -> str:
        if account < 0:
            return f"Bot {-account}"  # no login has a space, so nobody can pose as a bot
        if account not in self._known:
            # Those who play together were usually enrolled together.
            first = account - account % READ_TOGETHER
            rows = run_sql("SELECT id, login FROM account WHERE id >= ? AND id < ?", first, first + READ_TOGETHER)
            self._known |= {account: f"#{account}"} | dict(rows.fetchall())
        return self._known[account]
