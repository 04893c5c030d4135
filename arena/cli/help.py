"""Help pages in headed groups, and the two places where Typer's parser falls short.

Typer's own panels load Rich's Markdown and syntax modules, which makes `--help` take half as long
again, and their boxes waste the width.
"""

from collections import defaultdict
from typing import Any, get_args, get_type_hints

import typer
from typer.core import TyperCommand, TyperGroup

from arena.errors import InputError

Groups = defaultdict[str, list[tuple[str, str]]]


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Typer has no option whose value may be left out, as that of --server may.
        for at, (word, following) in enumerate(zip(args, [*args[1:], "-"], strict=False)):
            if word == "--server" and following.startswith("-"):
                args[at] = "--server="
        try:
            return super().parse_args(ctx, list(args))
        except typer.BadParameter as error:
            if error.param is not None:
                typed = self.make_parser(ctx).parse_args(args)[0].get(error.param.name or "")
                _refuse_non_number(typed, error.param, get_type_hints(self.callback))
            raise

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write(_parameters(self, ctx), formatter)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [
            piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)
        ]


class _Group(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: Groups = defaultdict(list)
        for name, each in self.commands.items():
            if not each.hidden:
                groups[_heading(each) or "Commands"].append((name, each.get_short_help_str(200)))
        _write(groups | _parameters(self, ctx), formatter)


def use_grouped_help(app: typer.Typer) -> None:
    """Call it once all the commands are registered. `rich_help_panel` names each one's group."""
    app.info.cls = _Group
    for each in app.registered_commands:
        each.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            use_grouped_help(group.typer_instance)


def _refuse_non_number(typed: object, parameter: Any, types: dict[str, Any]) -> None:
    """Typer would pass on its validator's message, which is not written for users."""
    wanted = types.get(parameter.name)
    is_argument = parameter.param_type_name == "argument"
    name = (parameter.metavar or parameter.name).upper() if is_argument else parameter.opts[0]
    for kind, words in ((int, "a whole number"), (float, "a number")):
        if isinstance(typed, str) and kind in (wanted, *get_args(wanted)):
            try:
                kind(typed)
            except ValueError:
                raise InputError(f"{name} cannot be {typed[:60]!r}. Give {words}.") from None


def _heading(item: object) -> str | None:
    heading = getattr(item, "rich_help_panel", None)
    return heading if isinstance(heading, str) else None


def _parameters(command: TyperCommand | TyperGroup, context: Any) -> Groups:
    groups: Groups = defaultdict(list, {"Arguments": [], "Options": []})
    for parameter in command.get_params(context):
        if row := parameter.get_help_record(context):
            name, text = row
            if parameter.param_type_name == "argument":
                groups["Arguments"].append((name.partition(" <")[0], text))
            else:
                groups[_heading(parameter) or "Options"].append((name, text))
    return groups


def _write(groups: Groups, formatter: Any) -> None:
    width = max(len(name) for rows in groups.values() for name, _ in rows)
    for heading, rows in groups.items():
        if rows:
            with formatter.section(typer.style(heading, bold=True)):
                formatter.write_dl(
                    [(typer.style(name.ljust(width), fg="cyan"), text) for name, text in rows]
                )
