// Kuhn poker's table: a card for each seat, and the pot between them.

import {
  backs, card, counted, fact, fan, happened, html, picture, seatPanel, soFar, table, viewOf,
} from "../kit.js";

export default {
  scoreTitle: "Chips",
  chapter: () => "The hand",

  draw(replay, frame) {
    const { stakes } = frame.views[0];
    const pot = stakes[0] + stakes[1];
    const chips = Array.from({ length: pot }, () => html("span.chip"));
    return table({
      facts: [fact("Pot", pot), fact("A bet", replay.game.options.bet)],
      seats: stakes.map((stake, seat) => place(replay, frame, seat, stake)),
      centre: picture(".pot", counted(pot, "chip"), chips),
      perSide: 0,
      seatSize: [17, 10],
      centreSize: [24, 6],
    });
  },
};

function place(replay, frame, seat, stake) {
  const latest = (type) => soFar(frame, type).findLast((event) => event.seat === seat);
  const known = viewOf(frame, seat)?.card ?? latest("Shown")?.card;
  const won = happened(frame, "Won")?.seat === seat;
  const [status, says] = [counted(stake, "chip"), latest("Acted")?.action];
  const hand = fan(seat, known ? card(known, won && "lit") : backs(1));
  return seatPanel(replay, frame, seat, { status, says, mood: won && "won" }, hand);
}
