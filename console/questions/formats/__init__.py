"""Question files."""

from console.questions.formats.detecting import read_questions, summary

__all__ = ["read_questions", "summary"]
