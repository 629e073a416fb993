"""The command line."""

from console.cli.main import SUBCOMMANDS, run

__all__ = ["SUBCOMMANDS", "run"]
