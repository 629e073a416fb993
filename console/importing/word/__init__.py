"""Word files."""

from console.importing.word.document import Document, is_word, read_document

__all__ = ["Document", "is_word", "read_document"]
