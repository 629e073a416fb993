"""Takes out of a script what only its readers and the type checker need. A real parser says what is a comment."""

import re
from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_KEPT_WHOLE = ("comment", "regex", "string", "template_string")
# The ends of two tokens that would read as something else with no space between: `let a`, `1 .b`, `a + +b`, `/a/ in b`.
_WOULD_MERGE = re.compile(rb"[\w$\x80-\xff./][\w$\x80-\xff\\]|\d\.|\+\+|--|/[/*]|\*/|<!|->")


def without_comments(source: bytes) -> bytes:
    """Drops spare spaces, whole-line comments and JSDoc. Lines keep their numbers, so a phone's stack trace is true.

    What does not parse as JavaScript is returned as it is.
    """
    script = Parser(_JAVASCRIPT).parse(source).root_node
    if script.has_error:
        return source
    pieces, end = [b""], 0
    for token in _tokens(script):
        skipped, text = source[end : token.start_byte], source[token.start_byte : token.end_byte]
        begins_line = not end or b"\n" in skipped
        if token.type == "comment" and (begins_line or text.startswith(b"/**")):
            continue
        pieces += [_white_space(skipped, pieces[-1][-1:] + text[:1]), text]
        end = token.end_byte
    return b"".join([*pieces, _white_space(source[end:], b"")])


def _tokens(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield from _tokens(child) if child.child_count and child.type not in _KEPT_WHOLE else [child]


def _white_space(skipped: bytes, neighbours: bytes) -> bytes:
    return b"\n" * skipped.count(b"\n") or (b" " if skipped and _WOULD_MERGE.match(neighbours) else b"")
