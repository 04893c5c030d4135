"""Making a faulty copy of a game, to see the suite catch it."""

from arena.conformance.suite import Suite


def with_state(game_class, state_class):
    """A copy of a game whose matches, once dealt, are played by a subclass of its state."""

    class Planted(game_class):
        def start(self, chance):
            state = super().start(chance)
            state.__class__, state.planted_chance = state_class, chance
            return state

    # A game must pickle, so it needs an address.
    Planted.__module__ = state_class.__module__
    Planted.__qualname__ = f"{state_class.__qualname__}.Game"
    state_class.Game = Planted
    return Planted


def complaint(game_class, check):
    """The message with which a check fails. The suite stops there."""
    others = []
    for finding in Suite(game_class).findings():
        if finding.check is check:
            return finding.message
        others.append(finding)
    raise AssertionError(f"The check {check} found nothing; the others found {others}")
