"""What a hall sees."""

from player.projector.pages import blueprint, init_pages, page, scene

__all__ = ["blueprint", "init_pages", "page", "scene"]
