"""What a plug-in imports to give its game a table of its own in `arena play`."""

from arena.games.terminal import Faint, Heading, Line, Mistake, Rows, Seats, Terminal

__all__ = ["Faint", "Heading", "Line", "Mistake", "Rows", "Seats", "Terminal"]
