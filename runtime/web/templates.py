"""Makes Jinja give way to the games, both while it compiles a template and while it renders one."""

from collections.abc import Iterable
from typing import Any

from jinja2 import Environment
from jinja2.compiler import CodeGenerator
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.nodes import Node

from runtime.giving_way import give_way, giving_way


def let_templates_give_way(environment: Environment) -> None:
    environment.add_extension(_Reading)
    environment.code_generator_class = _Generator
    environment.finalize = _before_printing


class _Reading(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
        return giving_way(stream)


class _Generator(CodeGenerator):
    def visit(self, node: Node, *args: Any, **kwargs: Any) -> Any:
        give_way()
        return super().visit(node, *args, **kwargs)


def _before_printing(value: object) -> object:
    give_way()
    return value
