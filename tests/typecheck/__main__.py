"""Writes the declarations that tsc checks the scripts against: `python -m tests.typecheck FOLDER`."""

import sys
from pathlib import Path

from tests.typecheck.declarations import published_schema, write_declarations

write_declarations(published_schema(), Path(sys.argv[1]))
