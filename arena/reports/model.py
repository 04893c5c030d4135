"""A bot's report, which is also its JSON."""

from pydantic import BaseModel, Field


class Share(BaseModel):
    """How often something happened in `count` chances, with a 95% interval."""

    share: float
    low: float
    high: float
    count: int


class Row(Share):
    noise: bool = Field(description="Whether luck alone could explain how it stands out.")


class Rival(BaseModel):
    bot: str
    version: int
    alone: bool = Field(description="Whether its bot has no other version.")

    @property
    def label(self) -> str:
        return self.bot if self.alone else f"{self.bot}@{self.version}"


class ByOpponent(Row, Rival):
    """How often it finished ahead, which is set against a half."""


class BySeat(Row):
    """How often it won, which is set against its other seats."""

    seat: int


class ByLength(Row):
    """How often it won, which is set against its other matches."""

    min_rounds: int
    max_rounds: int


class Measure(BaseModel):
    name: str
    own: Share | None
    best: Share | None = Field(description="The same for the best other bot.")
    noise: bool = Field(description="Whether luck alone could explain the gap between the two.")


class Faults(BaseModel):
    """Those of one cause, with the latest as an example."""

    kind: str
    count: int
    match: int
    move: int
    reason: str


class TimeUsed(BaseModel):
    move_s: float | None
    slowest_s: float
    limit_s: float


class Loss(BaseModel):
    match: int
    seat: int
    why: str
    uncounted: str | None = Field(
        description="Why it does not count on the ladder, if it does not."
    )


class Report(Rival):
    newer: int | None = Field(
        description="The newest version that has played here, if it is newer."
    )
    game: str
    ladder: int
    players: int
    matches: int
    older: int = Field(description="How many more it has played, which are left out.")
    replayed: int = Field(description="How many of the latest give `by_length` and `measures`.")
    won: Share = Field(description="For each seat taken. A first place that k share counts 1/k.")
    by_opponent: list[ByOpponent]
    by_seat: list[BySeat]
    by_length: list[ByLength]
    best: Rival | None
    measures: list[Measure]
    faults: list[Faults]
    time: TimeUsed
    losses: list[Loss]
    other_ladders: list[int] = Field(description="Where it has played this game otherwise.")
