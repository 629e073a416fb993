"""The console's name for `runtime.child_process`."""

from runtime.child_process import run_in_child

__all__ = ["run_in_child"]
