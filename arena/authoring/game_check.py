"""Checking a game: its rules with the conformance suite, and then what it offers beyond them."""

from dataclasses import replace

from arena.authoring.starter import starter_files
from arena.bots.source.samples import competent_samples, default_samples
from arena.conformance.findings import Check, Finding, crash_report
from arena.conformance.suite import Report, Suite
from arena.errors import InputError
from arena.games.capabilities import broken, load, load_subclass, locate
from arena.games.chance import Chance
from arena.games.contract import AnyGame
from arena.games.match import Match, play_out, public_events
from arena.games.measures import measure
from arena.games.rng import StableRandom
from arena.games.terminal import terminal_class
from arena.rulebook import rules_page
from arena_sdk import Bot
from arena_sdk.learn import Encoder, Encoding

_ENCODED_MOVES = 100


def check_game(game: type[AnyGame], moves: int, seed: str) -> Report:
    report = Suite(game, moves, seed).report()
    if report.findings:
        return report
    try:
        check_capabilities(game)
    except Exception as error:
        message = str(error) if isinstance(error, InputError) else crash_report(error)
        return replace(report, findings=[Finding(Check.CAPABILITIES, message, "")])
    return replace(report, passed=report.passed | {Check.CAPABILITIES})


def check_capabilities(game: type[AnyGame]) -> None:
    """Raise at the first that cannot be used. The suite has tried the messages already."""
    offers = game.capabilities
    for use in (starter_files, rules_page, terminal_class):
        use(game)
    for samples in (default_samples, competent_samples):
        samples(game.name)
    length = offers.default_matches
    if length is not None and not (isinstance(length, int) and length > 0):
        raise broken(length, "default_matches is a whole number above 0.")
    if offers.bot and load_subclass(offers.bot, Bot).game not in (None, game.name):
        raise broken(offers.bot, "it is a bot for another game.")
    if offers.positions and not callable(load(offers.positions)):
        raise broken(offers.positions, "it is neither a function nor a class.")
    if offers.measures:
        for table in game.variants():
            played = play_out(table, Chance(b"measures"), StableRandom().choice)
            measure(table, public_events(played.state))
    if offers.scene:
        for name in ("scene.js", "scene.css"):
            locate(f"{offers.scene}/{name}")
    if offers.encoding:
        load_subclass(offers.encoding, Encoding)
        for table in {variant.players: variant for variant in game.variants()}.values():
            if problem := _encoding_problem(table):
                raise broken(offers.encoding, problem)


def _encoding_problem(game: AnyGame) -> str | None:
    """Encode the start of a random match."""
    encoder = Encoder(game.name, game.players, game.options, rules_version=game.version)
    match, rng = Match(game, Chance(b"encoding")), StableRandom()
    while len(match.actions) < _ENCODED_MOVES and (legal := match.next_question()) is not None:
        state, action = match.state, rng.choice(legal)
        view = state.view(state.to_move)
        observation = encoder.observe(view, state.events(state.to_move))
        if not ((observation >= 0) & (observation <= 1)).all():
            return f"an observation of {view} has a number that is not from 0 to 1."
        index, mask = encoder.index(view, action), encoder.mask(view, legal)
        if encoder.action(view, index) != action:
            return f"{action!r} has the index {index}, which stands for another action."
        if not mask[index] or mask.sum() != len(legal):
            return f"the mask does not allow exactly the legal actions in {view}."
        match.play(action)
    return None
