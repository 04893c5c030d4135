"""Turning the games' sentences about a seat into sentences spoken to the person in it."""

import re

PERSON = "you"

_IRREGULAR = {"is": "are", "has": "have", "does": "do", "passes": "pass", "misses": "miss"}
_VERB = r"(is|has|does|[a-z]+s)\b"
_SUBJECT = re.compile(rf"(^|: ){PERSON}( \([^)]*\))? {_VERB}")
_LATER_VERB = re.compile(r"( and (?:so )?)(is|has|does|wins|takes|keeps|discards)\b")
_PRONOUN = re.compile(r"\bit (holds|opens|has|is|must|may)\b")


def addressed(sentence: str) -> str:
    """Mend the grammar around the person: "you bids 3 hearts." becomes "You bid 3 hearts."."""
    if _SUBJECT.search(sentence):
        sentence = _SUBJECT.sub(_conjugated, sentence)
        sentence = _LATER_VERB.sub(_conjugated, sentence)
    sentence = re.sub(rf"(, and {PERSON} )(opens)\b", _conjugated, sentence)
    return re.sub(rf"^{PERSON}(?=[ ,])", PERSON.title(), sentence)


def to_the_person(objection: str) -> str:
    """Reword what a bot is told: "played 9♣, but it holds 4♥" becomes "You hold 4♥."."""
    reason = objection.partition(", but ")[2] or objection
    reason = _PRONOUN.sub(lambda found: f"you {_second_person(found[1])}", reason)
    reason = re.sub(r"\bits\b", "your", reason)
    return f"{reason[:1].upper()}{reason[1:]}."


def _conjugated(found: re.Match[str]) -> str:
    """The match, whose last group is a verb that ends it, in the second person."""
    verb = found.groups()[-1]
    return found[0].removesuffix(verb) + _second_person(verb)


def _second_person(verb: str) -> str:
    return _IRREGULAR.get(verb, verb.removesuffix("s"))
