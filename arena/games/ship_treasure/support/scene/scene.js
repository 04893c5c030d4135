// The table of Ship & Treasure: ships and treasure rows, the piles, and battles, raids and prizes.

import {
  backs, card, counted, fact, fan, happened, html, picture, rankValue, seatPanel, table, viewOf,
  who,
} from "../kit.js";

const WINS_TO_RETIRE = 3;
const DEAL = "Everyone is dealt six treasure cards and a ship of three.";
const TASKS = {
  show: "to show treasure",
  hide: "to hide a ship card",
  attack: "to pick a target",
  defend: "may form a ship",
  raid: "to raid",
  keep: "to keep the best",
  refit: "to pick a new ship",
};

export default {
  chapter: ({ before }) => (before.round ? `Round ${before.round}` : "Set-up"),
  caption: ({ dealt, lines }) => (dealt ? [DEAL] : lines),
  toMove: (view) => view.to_move,
  pace: (frame) => (happened(frame, "BattleFought") || happened(frame, "Raided") ? 2 : 1),

  draw(replay, frame) {
    const view = frame.views[0];
    const players = view.players.length;
    const perSide = players < 7 ? 0 : players < 9 ? 1 : 2;
    return table({
      facts: [
        fact("Round", view.round || "set-up"),
        fact("To win", "four of a kind"),
        html(".fact", html("span.veil-sample"), html("span.fact-label", "Face down")),
      ],
      seats: view.players.map((_, seat) => place(replay, frame, seat)),
      centre: [html(".action", action(replay, frame)), piles(view)],
      perSide,
      seatSize: [players === 2 ? 40 : players < 5 ? 28 : 21.5, 9.4],
      centreSize: perSide ? [23, 18] : [42, 10.5],
    });
  },
};

/** Cards face up, then those face down: veiled if `all` of them are known, else backs. */
function row(faceUp, faceDown, all, winningRank) {
  const rest = [...(all ?? [])];
  for (const name of all ? faceUp : []) rest.splice(rest.indexOf(name), 1);
  const veiled = (name) => card(name, rankValue(name) === winningRank ? "lit" : "veiled");
  return [faceUp.map((name) => card(name)), all ? rest.map(veiled) : backs(faceDown)];
}

function place(replay, frame, seat) {
  const own = viewOf(frame, seat);
  // In the set-up only a seat's own view has its choices.
  const { players, to_move: toMove } = own ?? frame.views[0];
  const player = players[seat];
  const won = frame.events.some((event) => event.type === "MatchWon" && event.seat === seat);
  const battle = happened(frame, "BattleFought");
  const fighting = battle?.winner === seat || battle?.loser === seat;
  const treasure = row(player.face_up, player.face_down, own?.treasure, won && fourOf(own));
  const sails = fighting ? [] : row(player.ship, player.ship_hidden, own?.ship);
  const afloat = player.ship.length + player.ship_hidden > 0;
  const mood = won || battle?.winner === seat ? "won" : battle?.loser === seat && "lost";
  return seatPanel(
    replay,
    frame,
    seat,
    { says: won ? "Four of a kind!" : words(frame, seat), mood, toMove: toMove === seat },
    html(
      ".holdings",
      html(".treasure", html(".chest", "Treasure"), fan(`treasure ${seat}`, treasure)),
      html(".ship", hull(player, afloat), fan(`ship ${seat}`, sails)),
    ),
  );
}

/** The winning rank in a winner's treasure, if this viewpoint sees it. */
function fourOf(view) {
  const ranks = (view?.treasure ?? []).map(rankValue);
  return ranks.find((rank) => ranks.filter((other) => other === rank).length >= 4);
}

function words(frame, seat) {
  if (happened(frame, "Attacked")?.attacker === seat) return "Attack!";
  if (happened(frame, "Raided")?.attacker === seat) return "Raid!";
  const defence = happened(frame, "Defended");
  return defence?.seat === seat && (defence.ship.length ? "Defend!" : "No defence");
}

function hull({ wins, wrecked }, afloat) {
  if (!afloat) return html(".hull.sunk", { "data-wrecked": wrecked }, wrecked ? "Wrecked" : "No ship");
  const star = (_, i) => html("span.star", { "data-empty": i >= wins });
  return picture(".hull", `Ship with ${counted(wins, "win")}`, Array.from({ length: WINS_TO_RETIRE }, star));
}

function action(replay, frame) {
  const battle = happened(frame, "BattleFought");
  if (battle) return broadside(replay, battle);
  const view = frame.views.reduce((best, each) => (each.prize_hidden < best.prize_hidden ? each : best));
  if (view.to_move === null) return html(".prompt", "The match is over");
  const task = [who(replay, view.to_move), TASKS[view.move]];
  if (!view.prize.length && !view.prize_hidden) return html(".prompt", task);
  const prize = fan("prize", view.prize.map((name) => card(name)), backs(view.prize_hidden));
  return [html(".fleet", html("span.fact-label", "Prize"), prize), html(".prompt", task)];
}

function broadside(replay, { winner, loser, winning_ship: winning, losing_ship: losing }) {
  const fleet = (seat, ship) => {
    const strength = ship.reduce((total, name) => total + rankValue(name), 0);
    return html(
      ".fleet",
      who(replay, seat),
      fan(`battle ${seat}`, ship.map((name) => card(name, seat === winner && "lit"))),
      html("span.strength", { "data-won": seat === winner }, strength),
    );
  };
  return [fleet(winner, winning), html("span.versus", "beats"), fleet(loser, losing)];
}

function piles({ draw_pile: left, discard_pile: discarded, top_discard: top }) {
  const pile = (name, count, face) =>
    html(
      ".pile",
      html(".stack", { "data-zone": name, "data-deep": count > 2 }, count > 0 && face()),
      html("span.pile-label", `${name} `, html("b", count)),
    );
  const back = () => html("span.card.back");
  return html(".piles", pile("Draw", left, back), pile("Discard", discarded, () => card(top)));
}
