from console.importing.reading import Reader
from scenarios.contract import Json

read_roster: Reader = None  # type: ignore[assignment]


def summary(item: Json) -> str:
    raise NotImplementedError
