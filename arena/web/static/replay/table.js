// What every game's table has: seats in a ring, a centre, and a strip of facts above them.

import { html, picture } from "./dom.js";

const GAP = 1;
const FACTS_HEIGHT = 3.4;
const COLOURS = 10;

/**
 * Lay the seats clockwise from the bottom, where a person sits, with `perSide` on each side.
 * `seatSize` and `centreSize` are [width, height] in em; the em is scaled to fit the felt.
 */
export function table({ facts, seats, centre, perSide, seatSize, centreSize }) {
  const inRows = seats.length - 2 * perSide;
  const bottom = perSide === 1 && inRows === 3 ? 1 : Math.ceil(inRows / 2);
  const counts = { bottom, left: perSide, top: inRows - bottom, right: perSide };
  const first = Math.max(0, seats.findIndex((seat) => seat.hasAttribute?.("data-person")));
  const waiting = [...seats.slice(first), ...seats.slice(0, first)];
  const sides = Object.entries(counts).map(([side, count]) =>
    html(`.side.${side}`, waiting.splice(0, count)),
  );
  const [wide, high] = seatSize.map((size) => size + GAP);
  const width = Math.max(bottom * wide, centreSize[0] + (perSide ? 2 * wide : 0));
  const height = FACTS_HEIGHT + 2 * high + Math.max(perSide * high, centreSize[1]);
  const sizes = {
    "--width": width + 3 * GAP,
    "--height": height + 2 * GAP,
    "--seat-width": seatSize[0],
    "--seat-height": seatSize[1],
    "--centre-height": centreSize[1],
    "--narrow-columns": seatSize[0] > 16 ? 2 : seatSize[0] > 10 ? 3 : 4,
  };
  return html(".table", sizes, html(".facts", facts), html(".centre", centre), sides);
}

export function fact(label, ...value) {
  return html(".fact", html("span.fact-label", label), " ", html("span.fact-value", value));
}

export function seatColour(seat) {
  return { "--seat": `var(--series-${seat % COLOURS})` };
}

export function badge(seat) {
  return picture("span.badge", `seat ${seat}`, seatColour(seat), seat);
}

/** A seat's badge and its bot's name. */
export function who(replay, seat) {
  const name = replay.names[seat];
  // A name that does not fit keeps the numbers at its end, which tell it from its like.
  const [, stem, ending] = name.match(/^(.+?)((?:[-_ @#]?\d{1,3}){0,2})$/su);
  const parts = [html("span.stem", stem), ending && html("span", ending)];
  return html("span.who", badge(seat), html("bdi.name", { title: name }, parts));
}

/** One seat's place. `says` goes in a speech bubble, which stands out just after its move. */
export function seatPanel(replay, frame, seat, { status, says, mood, toMove }, ...body) {
  const marks = {
    role: "group",
    "aria-label": `${replay.names[seat]}${toMove ? ", to move" : ""}`,
    "data-seat": seat,
    "data-mood": mood,
    "data-to-move": toMove,
    "data-viewpoint": seat === replay.viewpoint,
    "data-person": seat === replay.person,
  };
  return html(
    ".seat",
    marks,
    html(".plate", who(replay, seat), status),
    body,
    frame.forfeited.includes(seat) && html("span.forfeit", "Forfeited"),
    says && html("span.bubble.ivory", { "data-fresh": seat === frame.mover }, says),
  );
}
