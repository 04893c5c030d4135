"""The ladder's lanes. Each has its own entries, workers and failures, so none holds up another."""

from enum import IntEnum


class Lane(IntEnum):
    """The number of a block, divided by the number of lanes, leaves that of its lane."""

    PROGRAMS = 0
    PROMPTS = 1
