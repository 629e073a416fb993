"""All that a program may have been written against: names and their arguments, routes, flags, events and commands."""

import ast
import inspect
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import app
from console.cli import SUBCOMMANDS

ROOT = Path(app.__file__).parent
PACKAGES = ("console", "player", "runtime", "scenarios")


def public_names():
    """{module: {name or Class.member: its parameters, or None for what is not a function}}"""
    found = {}
    for path in [ROOT / "app.py", ROOT / "models.py", *(p for name in PACKAGES for p in (ROOT / name).rglob("*.py"))]:
        if "migrations" not in path.parts:
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            names = _defined(ast.parse(path.read_text("utf-8")).body)
            found[module] = {name: parameters(look_up(module, name)) for name in names}
    return dict(sorted(found.items()))


def _defined(statements, prefix=""):
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                pass
            case ast.AnnAssign(target=ast.Name(id=name)) if statement.value or prefix:
                pass
            case _:
                continue
        if name == "__init__" or not (name.startswith("_") or name in ("log", "Meta")):
            yield prefix + name
            if isinstance(statement, ast.ClassDef):
                yield from _defined(statement.body, f"{prefix}{name}.")


def look_up(module, name):
    """Raises for a name that is gone. A field that is only declared gives None."""
    first, _, member = name.partition(".")
    found = getattr(import_module(module), first)
    if not member:
        return found
    if any(member in inspect.get_annotations(each) for each in found.__mro__):
        return None
    return getattr(found, member)


def parameters(value):
    """As text: `=` ends an optional one, and `:` begins one that is passed only by name."""
    is_record = inspect.isclass(value) and (hasattr(value, "__dataclass_fields__") or hasattr(value, "_field_defaults"))
    if not (inspect.isfunction(value) or inspect.ismethod(value) or is_record):
        return None
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return " ".join(
        marks.get(each.kind.name, "") + each.name + ("" if each.default is each.empty else "=")
        for each in inspect.signature(value).parameters.values()
    )


def takes_every_call(new, old):
    """Whether parameters `new` accept whatever `old` did."""
    new, old = new.split(), old.split()
    by_name = {each.strip(":="): each for each in new if "*" not in each}
    in_order = [each.rstrip("=") for each in old if each[0] not in ":*"]
    return all(
        [
            list(by_name)[: len(in_order)] == in_order and not any(by_name[name][0] == ":" for name in in_order),
            all(each.strip(":=") in by_name or "**" in "".join(new) for each in old if each[0] == ":"),
            all(each in new for each in old if each[0] == "*"),
            all(each.endswith("=") or each.lstrip(":") in old or f":{name}" in old for name, each in by_name.items()),
        ]
    )


def entry_points(site):
    routes = (
        f"route {method} {rule.rule} {rule.endpoint}"
        for rule in site.app.url_map.iter_rules()
        if not rule.endpoint.endswith("static")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    )
    events = (f"event {space} {event}" for space, handlers in site.smena.sockets.handlers.items() for event in handlers)
    commands = (
        f"command {kind.name} {name} {field}"
        for kind in site.smena.engine.kinds.values()
        for name, body in kind.commands.items()
        for field in body.model_fields
    )
    parser = ArgumentParser("smena")
    subparsers = parser.add_subparsers()
    for module in SUBCOMMANDS:
        module.add_parser(subparsers)
    return sorted({*routes, *events, *commands, *_flags(parser)})


def _flags(parser):
    for action in parser._actions:
        yield from (f"flag {parser.prog} {each}" for each in [*action.option_strings, *(action.choices or ())])
        for choice in action.choices.values() if isinstance(action.choices, dict) else ():
            if isinstance(choice, ArgumentParser):
                yield from _flags(choice)
