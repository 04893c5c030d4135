"""How many tokens a command may spend on prompt bots, and how many blocks that pays for."""

from arena.errors import ArenaError

DEFAULT_TOKENS = 5_000_000
_MOST_BLOCKS = 32
_GUESS = 200_000
"""A seat's tokens in one match, until some have been played."""
_CAUTION = 1.2


class BudgetSpent(ArenaError):
    """The run stops, ready to resume."""


class TokenBudget:
    """Blocks are begun only while they can probably be paid for, so few tokens are wasted."""

    def __init__(self, tokens: int | None = None) -> None:
        self.tokens = tokens or DEFAULT_TOKENS
        self.spent = self.matches = 0

    def blocks(self, block_size: int, prompt_seats: int) -> int:
        """How many to play side by side, with none under way. Raise BudgetSpent if not one."""
        a_match = (
            self.spent / self.matches if self.spent and self.matches else _GUESS * prompt_seats
        )
        blocks = int((self.tokens - self.spent) / (_CAUTION * a_match * block_size))
        if blocks < 1 and self.spent:
            raise self._stop("which leaves too few for another deal")
        return max(1, min(blocks, _MOST_BLOCKS))

    def check(self) -> None:
        if self.spent >= self.tokens:
            raise self._stop("so the matches under way are given up")

    def _stop(self, consequence: str) -> BudgetSpent:
        return BudgetSpent(
            f"{self.spent:,} tokens of a budget of {self.tokens:,} are spent, {consequence}. "
            "Each command has a budget of its own, which --token-budget sets."
        )
