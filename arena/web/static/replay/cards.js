// Cards, fans of cards and suit signs. A card is written as in the documents: "10♥" or "Joker".

import { faceArt, suitArt } from "./art.js";
import { counted, html, picture } from "./dom.js";

export const SUITS = { "♦": "diamonds", "♣": "clubs", "♥": "hearts", "♠": "spades" };
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const RANK_WORDS = { J: "jack", Q: "queen", K: "king", A: "ace" };
const faces = new Map();

export const suitOf = (name) => SUITS[name.at(-1)];
const rankOf = (name) => (suitOf(name) ? name.slice(0, -1) : name);
export const rankValue = (name) => RANKS.indexOf(rankOf(name)) + 2;

export function isCard(value) {
  return value === "Joker" || (typeof value === "string" && suitOf(value) && rankValue(value) > 1);
}

function spoken(name) {
  const rank = rankOf(name);
  return suitOf(name) ? `${RANK_WORDS[rank] ?? rank} of ${suitOf(name)}` : "joker";
}

/** A card's face. `look` is "veiled" (face down, but known), "lit" or "dim". */
export function card(name, look) {
  const label = spoken(name) + (look === "veiled" ? ", face down" : "");
  const data = { "data-card": name, "data-suit": suitOf(name) ?? "none", "data-look": look };
  if (!faces.has(name)) faces.set(name, faceArt(rankOf(name), suitOf(name)));
  return picture("span.card", label, data, faces.get(name).cloneNode(true));
}

export function backs(count) {
  return Array.from({ length: count }, (_, i) =>
    i === 0
      ? picture("span.card.back", counted(count, "unseen card"), { "data-card": "" })
      : html("span.card.back", { "data-card": "" }),
  );
}

/** Overlapping cards. `zone` names the place, so that motion can tell a card that has moved. */
export function fan(zone, ...cards) {
  return html(".fan", { "data-zone": zone }, cards);
}

/** In the order of a held hand: by suit, with red and black alternating, then highest first. */
export function sortedBySuit(names) {
  const order = (name) => Object.values(SUITS).indexOf(suitOf(name)) * 20 + rankValue(name);
  return names.toSorted((a, b) => order(b) - order(a));
}

export function suitSign(suit) {
  return picture("span.suit", suit, { "data-suit": suit }, suitArt(suit));
}

/** A card within a sentence. */
export function cardWord(name) {
  const data = { "data-suit": suitOf(name) };
  return picture("span.card-word", spoken(name), data, rankOf(name), suitSign(suitOf(name)));
}
