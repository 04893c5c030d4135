// Perudo's table: lives, hands, the rising bids and the showdown.

import {
  backs, badge, card, counted, fact, fan, happened, html, picture, seatPanel, soFar, sortedBySuit,
  suitOf, suitSign, table, viewOf, who,
} from "../kit.js";

const RUNGS = 5;
const MOST_COINS = 6;

export default {
  dealEvent: "RoundStarted",
  scoreTitle: "Lives",
  chapter: (frame) => `Round ${frame.views[0].round}`,
  caption,
  toMove: (view) => view.to_move,
  pace: (frame) => (happened(frame, "HandsShown") ? 3 : happened(frame, "Passed") ? 0.3 : 1),
  closingView: (before, _events, after) => ({ ...before, lives: after.lives, to_move: null }),

  draw(replay, frame) {
    const view = frame.views[0];
    const players = view.lives.length;
    const showdown = happened(frame, "HandsShown");
    const said = latestWords(frame);
    return table({
      facts: facts(frame, view),
      seats: view.lives.map((_, seat) => place(replay, frame, seat, showdown, said.get(seat))),
      centre: showdown ? verdict(showdown, frame) : bidding(replay, view),
      perSide: players < 4 ? 0 : players < 15 ? 1 : 2,
      seatSize: [players < 4 ? 22 : players < 8 ? 15 : players < 11 ? 12 : 9.5, 9.2],
      centreSize: [players < 4 ? 34 : 30, 13],
    });
  },
};

function caption({ dealt, lines, events }) {
  const withoutHands = (line, i) => (events[i].hands ? `${line.split(":")[0]}.` : line);
  return dealt ? [lines[0]] : lines.map(withoutHands);
}

function facts(frame, view) {
  const [{ cards_dealt: dealt }] = soFar(frame, "RoundStarted");
  const living = view.lives.filter(Boolean).length;
  return [
    fact("Round", view.round),
    fact("Cards dealt", dealt),
    fact("Players left", `${living} of ${view.lives.length}`),
  ];
}

/** By seat, the latest bid and what has been said to it. */
function latestWords(frame) {
  const passes = happened(frame, "Challenged") ? [] : ["Passed"];
  const events = soFar(frame, "BidMade", "Challenged", ...passes);
  const latest = Math.max(0, events.findLastIndex((event) => event.type === "BidMade"));
  const words = (event) =>
    event.bid ? bidWords(event.bid) : event.type === "Passed" ? "Pass" : "Challenge!";
  return new Map(events.slice(latest).map((event) => [event.seat, words(event)]));
}

function bidWords({ number, suit, exact }, selector = "span.bid") {
  return html(selector, exact && picture("span.exact", "exactly", "="), number, suitSign(suit));
}

function place(replay, frame, seat, showdown, says) {
  const { lives, to_move: toMove } = frame.views[0];
  const change = showdown ? lives[seat] - frame.before.lives[seat] : 0;
  const mood = change ? (change < 0 ? "lost" : "won") : lives[seat] ? null : "out";
  const hand = showdown?.hands[seat] ?? viewOf(frame, seat)?.hand;
  const look = (name) => showdown && (suitOf(name) === showdown.bid.suit ? "lit" : "dim");
  const cards = hand ? sortedBySuit(hand).map((name) => card(name, look(name))) : backs(lives[seat]);
  return seatPanel(
    replay,
    frame,
    seat,
    { says, mood, toMove: toMove === seat },
    mood === "out" ? html(".vacant", "Out") : [fan(seat, cards), coins(lives[seat], change)],
  );
}

function coins(lives, change) {
  const drawn = lives > MOST_COINS ? 1 : lives;
  return picture(
    ".lives",
    counted(lives, "life", "lives"),
    Array.from({ length: drawn }, () => html("span.coin")),
    drawn < lives && `× ${lives}`,
    change !== 0 && html("span.change", change > 0 ? "+1" : "−1"),
  );
}

function bidding(replay, { bids, bidders, to_move: toMove }) {
  if (!bids.length) return html(".prompt", who(replay, toMove), "to open the bidding");
  const earlier = bids.slice(0, -1).map((bid, i) => [bid, bidders[i]]).slice(-RUNGS);
  const rungs = earlier.map(([bid, seat], i) => {
    const rise = { "--rise": (i + 1) / (earlier.length + 1) };
    return html("li.rung", rise, bidWords(bid, "span.bid.ivory"), badge(seat));
  });
  return [
    rungs.length > 0 && html("ol.rungs", { "aria-label": "Earlier bids" }, rungs),
    html(".standing", bidPlaque(bids.at(-1)), who(replay, bidders.at(-1))),
  ];
}

function plaque(title, number, suit) {
  return html(".plaque.ivory", html("span.plaque-title", title), bidWords({ number, suit }));
}

function bidPlaque({ number, suit, exact }) {
  return plaque(exact ? "Exactly" : "At least", number, suit);
}

function verdict({ bid, count }, frame) {
  const holds = happened(frame, "LifeLost").seat !== happened(frame, "Challenged").bidder;
  return html(
    ".showdown",
    html(".plaques", bidPlaque(bid), plaque("Shown", count, bid.suit)),
    html(".verdict", { "data-good": holds }, holds ? "The bid holds" : "The bid fails"),
  );
}
