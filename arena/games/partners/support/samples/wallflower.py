"""Never bids, keeps its high cards for the end, and hopes to be called by a strong declarer."""

from arena_sdk.partners import PartnersBot, PartnersTurn, Pass, Play


class Wallflower(PartnersBot):
    def choose_bid(self, turn: PartnersTurn) -> Pass:
        return Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        return Play(min(turn.view.playable))
