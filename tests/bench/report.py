"""Medians over the runs, against the targets."""

import operator
from statistics import median

RATIOS = {
    "reveal_vs_fanout": ("reveal_ms", "fanout_ms"),
    "fanout_vs_relay": ("fanout_ms", "relay_fanout_ms"),
    "moves_vs_relay": ("moves_per_s", "relay_echoes_per_s"),
    "fanout_vs_node": ("fanout_ms", "node_fanout_ms"),
    "moves_vs_node": ("moves_per_s", "node_echoes_per_s"),
    "duels_vs_boardgame": ("race_moves_per_s", "boardgame_moves_per_s"),
    "slow_disk_vs_usual": ("slow_disk_moves_per_s", "race_moves_per_s"),
    "codes_vs_other": ("http_codes_per_s", "other_http_codes_per_s"),
    "matching_vs_other": ("duels_matched_s", "other_duels_matched_s"),
    "restart_vs_other": ("restart_s", "other_restart_s"),
}
TARGETS = {
    "lost_moves": ("at most", 0),
    "lost_answers": ("at most", 0),
    "reveal_vs_fanout": ("at most", 1.0),
    "fanout_vs_relay": ("at most", 2.0),
    "moves_vs_relay": ("at least", 0.4),
    "fanout_vs_node": ("at most", 1.0),
    "duels_vs_boardgame": ("at least", 1.0),
    "slow_disk_vs_usual": ("at least", 0.7),
    "codes_vs_other": ("at least", 1.5),
    "matching_vs_other": ("at most", 0.5),
    "restart_vs_other": ("at most", 0.5),
    "staff_worst_vs_quiet": ("at most", 3),
    "kb_per_player": ("at most", 100),
    "move_cost_growth": ("at most", 1.3),
    "code_cost_growth": ("at most", 1.3),
    "waited_cost_growth": ("at most", 1.3),
}
AIMS = {"moves_vs_node": ("at least", 1.0)}
COMPARISONS = {"at most": operator.le, "at least": operator.ge}
BASELINES = ("relay_", "node_", "boardgame_")
SATURATED, STARVED = 0.9, 0.8  # shares of one core


def with_ratios(figures):
    """Each ratio is taken inside one run, whose two sides met the machine in the same mood."""
    known = {key: pair for key, pair in RATIOS.items() if figures.keys() >= set(pair)}
    return figures | {key: figures[ours] / figures[theirs] for key, (ours, theirs) in known.items()}


def summarise(runs):
    """{key: its value in each run}, the targets first."""
    keys = dict.fromkeys([*TARGETS, *AIMS, *(key for run in runs for key in run)])
    return {key: values for key in keys if (values := [run[key] for run in runs if key in run])}


def medians(summary):
    return {key: round(median(values), 3) for key, values in summary.items()}


def render(summary, machine):
    rows = [("Figure", "Median", "Runs", "Target", "")]
    for key, values in summary.items():
        rows.append((key, _number(median(values)), " ".join(map(_number, values)), *_verdict(key, values)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    about = ", ".join(f"{name} {value}" for name, value in machine.items())
    return "\n".join([*table, "", *_warnings(medians(summary)), f"Machine: {about}"])


def _verdict(key, values):
    if key not in TARGETS | AIMS:
        return "", ""
    relation, bound = (TARGETS | AIMS)[key]
    # A median would forgive a run that lost moves.
    met = COMPARISONS[relation](max(values) if key.startswith("lost_") else median(values), bound)
    if key in AIMS:
        return f"aim: {relation} {bound}", "reached" if met else "not reached"
    return f"{relation} {bound}", "met" if met else "MISSED"


def _warnings(figures):
    for key, share in figures.items():
        if key.endswith("_client_load") and share > SATURATED:
            work = key.removesuffix("_client_load")
            yield f"The load process was {share:.0%} busy in {work}: it may have limited that figure."
        elif key.endswith("_server_load") and key.startswith(BASELINES) and share < STARVED:
            work = key.removesuffix("_server_load")
            yield f"The baseline was only {share:.0%} busy in {work}: other work or the load process held it back."


def _number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
