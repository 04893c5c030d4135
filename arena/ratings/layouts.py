"""The ways in which people keep results, each read as a row for each player of each match."""

import re
from collections.abc import Iterator, Mapping

from arena.errors import InputError
from arena.text import counted, excerpt
from arena.textfiles.decoding import log
from arena.textfiles.tables import Row, Table, find_table, missing_columns

LONG = ("match", "player", "place")

_SIDES = (
    *(("white", "black"), ("home", "away"), ("player1", "player2"), ("player 1", "player 2")),
    *(("player_1", "player_2"), ("player_a", "player_b"), ("model_a", "model_b")),
)
_GAMES = (
    *((*sides, outcome) for sides in _SIDES for outcome in ("result", "winner")),
    ("winner", "loser"),
)
_FIRST, _SECOND, _DRAW = ("1", "2"), ("2", "1"), ("1", "1")
_WORDS = dict.fromkeys(("draw", "tie", "=", "0.5", "0,5", "½", "1/2"), _DRAW)
_WORDS |= {"1": _FIRST, "0": _SECOND}
_NOTES = ("draw", "result")
_YES = ("1", "true", "yes", "x", "y", "draw", "tie")
_NO = ("", "0", "false", "no", "n", "-")
_SCORE = re.compile(r"(\d{1,3}(?:[.,]5)?) ?[-–—:] ?(\d{1,3}(?:[.,]5)?)")
_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_IS_PGN = re.compile(r'^\s*\[\s*(?:Event|White)\s+"', re.MULTILINE)


def result_rows(text: str, source: str) -> Iterator[Row]:
    """Yield rows with the cells match, player, place and block."""
    if _IS_PGN.search(text[:10_000]):
        return _seats(_pgn_games(text, source), source)
    table = find_table(text, source, lambda names: bool(_layout(names)))
    if table is None:
        raise InputError(
            f"{missing_columns(text, source, LONG)} The first row should name the columns: "
            f"{','.join(LONG)}. For a row for each game: white,black,result or winner,loser."
        )
    layout = _layout(table.names)
    if layout == LONG:
        return table.rows(LONG, ["block"])
    return _seats(_table_games(table, layout), source)


_Game = tuple[int, tuple[str, str], tuple[str, str] | None, str]
"""Its line, its players, their places unless it is unfinished, and its block."""


def _layout(names: list[str]) -> tuple[str, ...]:
    return next((each for each in (LONG, *_GAMES) if set(each) <= set(names)), ())


def _table_games(table: Table, layout: tuple[str, ...]) -> Iterator[_Game]:
    for line, cells in table.rows(layout, ["block", *(_NOTES if len(layout) == 2 else ())]):
        players, where = (cells[layout[0]], cells[layout[1]]), f"{table.source}, line {line}"
        if len(layout) == 2:
            yield line, players, _DRAW if _is_drawn(cells, where) else _FIRST, cells["block"]
        else:
            yield line, players, _places(cells[layout[2]], players, layout, where), cells["block"]


def _is_drawn(cells: Mapping[str, str], where: str) -> bool:
    """Of a game that is written as its winner and its loser."""
    draw, result = (_word(cells[each]) for each in _NOTES)
    if draw not in (*_YES, *_NO):
        raise InputError(f"{where}: under draw, write yes or no, not {excerpt(cells['draw'])}.")
    return draw in _YES or _DRAW in (_WORDS.get(result), _by_score(result))


def _word(cell: str) -> str:
    return re.sub(r"^([01])[.,]0+$", r"\1", cell.casefold().removeprefix("'"))


def _by_score(said: str) -> tuple[str, str] | None:
    if not (score := _SCORE.fullmatch(re.sub("½|1/2", "0.5", said))):
        return None
    first, second = (float(each.replace(",", ".")) for each in score.groups())
    return _DRAW if first == second else _FIRST if first > second else _SECOND


def _places(
    outcome: str, players: tuple[str, str], layout: tuple[str, ...], where: str
) -> tuple[str, str] | None:
    said = _word(outcome)
    # Under "winner", a 0 or a 1 could be either a seat or a score.
    as_word = _WORDS.get(said) if layout[2] == "result" or _WORDS.get(said) == _DRAW else None
    for sides in (players, layout[:2]):
        for name, places in zip(sides, (_FIRST, _SECOND), strict=True):
            if said == name.casefold():
                if as_word not in (None, places):
                    raise InputError(
                        f"{where}: {excerpt(outcome)} could be a result or the winner's name. "
                        "Write 1-0, 0-1 or 1/2-1/2, or call the column winner."
                    )
                return places
    if said == "*":
        return None
    if found := _by_score(said) or as_word:
        return found
    raise InputError(
        f"{where}: {excerpt(outcome)} is not a result. Write 1-0, 0-1, 1/2-1/2, draw or the "
        "winner's name. If a spreadsheet has made a date of it, format the column as text."
    )


def _pgn_games(text: str, source: str) -> Iterator[_Game]:
    """Only the tags are read. A game ends where its moves begin, or where a tag comes again."""
    tags: dict[str, str] = {}
    first = 0

    def game() -> _Game:
        where, players = f"{source}, line {first}", (tags.get("White", ""), tags.get("Black", ""))
        if "Result" not in tags or {"", "?"} & set(players):
            raise InputError(f"{where}: the game needs the tags White, Black and Result.")
        return first, players, _places(tags["Result"], players, _GAMES[0], where), ""

    for number, line in enumerate(text.split("\n"), start=1):
        found = _TAG.findall(line) if _TAG.match(line.lstrip("\ufeff \t")) else []
        if tags and (found[0][0] in tags if found else line.strip()):
            yield game()
            tags = {}
        first = first if tags else number
        tags |= {key: " ".join(re.sub(r"\\(.)", r"\1", value).split()) for key, value in found}
    if tags:
        yield game()


def _seats(games: Iterator[_Game], source: str) -> Iterator[Row]:
    unfinished = 0
    for line, players, places, block in games:
        if players[0] == players[1]:
            raise InputError(f"{source}, line {line}: a game needs two different players.")
        unfinished += places is None
        for player, place in zip(players, places or (), strict=False):
            yield Row(line, {"match": str(line), "player": player, "place": place, "block": block})
    if unfinished:
        log.warning(f"Left out {counted(unfinished, 'unfinished game')}, whose result is *.")
