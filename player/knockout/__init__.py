"""The knockout for players."""

from player.knockout.pages import (
    PRACTICE,
    PRACTICE_STARTS_IN_MS,
    blueprint,
    knockout_videos,
    practise,
    rules,
    video,
    video_list,
)
from player.knockout.plugin import GAME, init_game

__all__ = [
    "GAME",
    "PRACTICE",
    "PRACTICE_STARTS_IN_MS",
    "blueprint",
    "init_game",
    "knockout_videos",
    "practise",
    "rules",
    "video",
    "video_list",
]
