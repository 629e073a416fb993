"""Question files."""

from console.boom.formats.detecting import read_questions, summary

__all__ = ["read_questions", "summary"]
