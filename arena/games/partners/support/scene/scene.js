// The table of Partners: the auction, the contract, the trick, and the teams as they come to light.

import {
  backs, badge, card, cardWord, counted, fact, fan, happened, html, picture, seatPanel, soFar,
  sortedBySuit, suitSign, table, viewOf, who,
} from "../kit.js";

const AUCTION_ROWS = 4;
/** Where each seat's card lies in the trick, in em from the middle, by the number of players. */
const SPOTS = {
  4: [[0, 4.4], [-6, 0], [0, -4.4], [6, 0]],
  5: [[0, 4], [-8.8, 1], [-3, -4], [3, -4], [8.8, 1]],
  6: [[3, 4], [-3, 4], [-8.8, 0], [-3, -4], [3, -4], [8.8, 0]],
};
const ROLES = {
  declarer: "Declarer",
  partner: "Partner",
  secret: "Secret partner",
  defender: "Defender",
  unknown: "Side unknown",
};

export default {
  dealEvent: "DealStarted",
  scoreTitle: "Deals won",
  chapter: (frame) => `Deal ${frame.views[0].deal}`,
  caption: ({ dealt, lines }) => (dealt ? [lines[0]] : lines.map((line) => line.split(" Scores:")[0])),
  toMove: (view) => view.to_move,
  pace: (frame) => (happened(frame, "DealEnded") ? 3.5 : happened(frame, "TrickWon") ? 1.5 : 0.8),
  closingView,

  draw(replay, frame) {
    const players = replay.names.length;
    const roles = rolesOf(frame);
    return table({
      facts: facts(replay, frame, roles),
      seats: roles.map((role, seat) => place(replay, frame, seat, role)),
      centre: frame.views[0].contract ? play(replay, frame) : auction(replay, frame),
      perSide: 1,
      seatSize: [players === 4 ? 20.4 : 18, 9.4],
      centreSize: [players === 4 ? 20 : 25, 16.5],
    });
  },
};

/** The view after a deal's last card, had the next deal not been dealt at once. */
function closingView(before, events, after) {
  const taken = events.find((event) => event.type === "TrickWon");
  const { partners, doubled, scores } = events.at(-1);
  const raised = (counts, by) => counts.map((count, seat) => count + (seat === taken.seat) * by);
  return {
    ...before,
    ...{ partners, doubled, scores, to_move: null, hand: [], awaited: [], trick: [] },
    last_leader: after.last_leader,
    last_trick: after.last_trick,
    points: raised(before.points, taken.points),
    tricks: raised(before.tricks, 1),
  };
}

/** Each seat's key in ROLES, as far as this viewpoint knows; undefined during the auction. */
function rolesOf(frame) {
  const { scores, declarer, called, awaited } = frame.views[0];
  const revealed = soFar(frame, "PartnerRevealed").map((event) => event.seat);
  const allFound = awaited.every((name) => frame.views.some((view) => view.hand.includes(name)));
  return scores.map((_, seat) => {
    if (seat === declarer) return "declarer";
    if (!called.length) return undefined;
    if (revealed.includes(seat)) return "partner";
    const own = viewOf(frame, seat);
    if (own?.partners.includes(seat)) return "secret";
    return own || allFound ? "defender" : "unknown";
  });
}

function bidWords({ points, trump }) {
  const trumps = trump ? suitSign(trump) : picture("span.no-trumps", "no trumps", "NT");
  return html("span.bid", points, trumps);
}

const callWords = (event) => (event.bid ? bidWords(event.bid) : "Pass");

function facts(replay, frame, roles) {
  const { deal, contract, called, awaited, points, max_points: most } = frame.views[0];
  const dealFact = fact("Deal", `${deal} of ${replay.game.options.deals}`);
  if (!contract) return [dealFact, fact("Points in play", most)];
  const calls = called.map((name) =>
    html("span.chip.ivory", { "data-played": !awaited.includes(name) }, cardWord(name)),
  );
  const doubled = frame.views.some((view) => view.doubled);
  const declaring = (seat) => ["declarer", "partner", "secret"].includes(roles[seat]);
  const sum = points.reduce((total, each, seat) => total + (declaring(seat) ? each : 0), 0);
  const taken = doubled ? 2 * sum : sum;
  const ended = happened(frame, "DealEnded");
  return [
    dealFact,
    fact("Contract", html("span.chip.ivory", bidWords(contract))),
    called.length > 0 && fact("Called", calls),
    fact(
      doubled ? "Taken, doubled" : roles.includes("unknown") ? "Taken, at least" : "Taken",
      html("span.meter", { "--filled": Math.min(1, taken / contract.points) }),
      `${taken} / ${contract.points}`,
    ),
    ended && html(".verdict", { "data-good": ended.made }, ended.made ? "Made" : "Missed"),
  ];
}

function place(replay, frame, seat, role) {
  const view = frame.views[0];
  const hand = viewOf(frame, seat)?.hand;
  const played = soFar(frame, "CardPlayed").filter((event) => event.seat === seat).length;
  const dealt = soFar(frame, "HandDealt")[0].hand.length;
  const cards = hand
    ? sortedBySuit(hand).map((name) => card(name, view.awaited.includes(name) && "lit"))
    : backs(dealt - played);
  const calls = view.called.length ? [] : soFar(frame, "BidMade", "Passed");
  const spoke = calls.findLast((event) => event.seat === seat);
  const won = happened(frame, "DealEnded") && view.scores[seat] > frame.before.scores[seat];
  const score = view.scores[seat];
  const status = picture("span.stars", `${counted(score, "deal")} won`, html("span.star"), score);
  const takings = `${counted(view.tricks[seat], "trick")} · ${counted(view.points[seat], "point")}`;
  return seatPanel(
    replay,
    frame,
    seat,
    { status, says: spoke && callWords(spoke), mood: won && "won", toMove: view.to_move === seat },
    fan(seat, cards),
    html(
      ".standing-line",
      role && html("span.role", { "data-role": role }, ROLES[role]),
      view.called.length > 0 && html("span.takings", takings),
    ),
  );
}

/** The calls so far, in a column for each seat, as on a bridge score sheet. */
function auction(replay, frame) {
  const players = replay.names.length;
  const [{ opener }] = soFar(frame, "DealStarted");
  const seats = replay.names.map((_, i) => (opener + i) % players);
  const rows = [[]];
  for (const event of soFar(frame, "BidMade", "Passed")) {
    const column = seats.indexOf(event.seat);
    if (column < rows.at(-1).length) rows.push([]);
    rows.at(-1)[column] = callWords(event);
  }
  const shown = rows.slice(-AUCTION_ROWS);
  const row = (_, i) => html("tr", seats.map((_, column) => html("td", shown[i]?.[column])));
  return html(
    "table.auction.ivory",
    html("caption", "Auction"),
    html("thead", html("tr", seats.map((seat) => html("th", { scope: "col" }, badge(seat))))),
    html("tbody", Array.from({ length: AUCTION_ROWS }, row)),
  );
}

function play(replay, frame) {
  const view = frame.views[0];
  if (!view.called.length) return html(".prompt", who(replay, view.declarer), "to call for partners");
  if (happened(frame, "CardsCalled")) {
    const cards = fan("called", view.called.map((name) => card(name, "lit")));
    return html(".prompt.calling", cards, "Whoever holds a called card is a partner");
  }
  return trick(replay, frame);
}

/** A whole trick is gathered in the same move as its last card, so it is drawn from `last_trick`. */
function trick(replay, frame) {
  const view = frame.views[0];
  const players = view.scores.length;
  const winner = happened(frame, "TrickWon")?.seat;
  const [leader, cards] =
    winner === undefined ? [view.leader, view.trick] : [view.last_leader, view.last_trick];
  const played = cards.map((name, i) => {
    const seat = (leader + i) % players;
    const [x, y] = SPOTS[players][(seat + players - (replay.person ?? 0)) % players];
    return html(".played", { "--x": x, "--y": y }, badge(seat), card(name, seat === winner && "lit"));
  });
  return html(".trick", { "data-zone": "trick", role: "group", "aria-label": "The trick" }, played);
}
