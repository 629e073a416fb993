"""Spares each test's application the work that comes out the same every time."""

from argon2 import PasswordHasher
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from runtime.accounts import passwords

_url_builders = {}


class _LazyRule(Rule):
    """Werkzeug compiles two functions for each route, which is most of a start. Were it to stop, only time is lost."""

    def _compile_builder(self, append_unknown=True):
        key = (self.rule, repr(self.defaults), append_unknown)

        def build(rule, /, **values):
            if key not in _url_builders:
                _url_builders[key] = Rule._compile_builder(rule, append_unknown)
            return _url_builders[key](rule, **values)

        return build


def compile_once(folder):
    """`folder` keeps compiled templates. It must not outlive the run, since Jinja's options are not in their keys."""
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}
    Flask.url_rule_class = _LazyRule


def hash_cheaply():
    """Still Argon2. Real servers keep the real cost, since their races depend on it."""
    passwords._hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
