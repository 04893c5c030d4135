// The table for a game with no scene: each view's fields as they are, with cards drawn as cards.

import { card, fan, isCard } from "./cards.js";
import { html } from "./dom.js";
import { badge, seatPanel } from "./table.js";
import { viewOf } from "./timeline.js";

const CHAPTER_MOVES = 50;

export default {
  scoreTitle: "Score",

  chapter({ move }) {
    const first = move - (move % CHAPTER_MOVES);
    return first ? `From move ${first}` : "From the deal";
  },

  draw(replay, frame) {
    const panels = replay.names.map((_, seat) => {
      const [view, says] = [viewOf(frame, seat), seat === frame.mover && frame.action];
      const body = view ? fields(view, seat, replay) : html("p.unseen", "Its view is hidden.");
      return seatPanel(replay, frame, seat, { says }, body);
    });
    return html(".generic", { tabindex: 0 }, panels);
  },
};

function fields({ type: _, ...rest }, zone, replay) {
  const entries = Object.entries(rest).map(([name, value]) => [
    html("dt", name.replaceAll("_", " ")),
    html("dd", shown(value, `${zone} ${name}`, replay)),
  ]);
  return html("dl", entries);
}

function shown(value, zone, replay) {
  if (isCard(value)) return fan(zone, card(value));
  if (value === null || value.length === 0) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value)) return [html("b", value.type), fields(value, zone, replay)];
  if (value.every(isCard)) return fan(zone, value.map((name) => card(name)));
  // A list that has an item for each seat in every view of the match is taken to be by seat.
  const bySeat = isBySeat(replay, zone.split(" ").slice(1).join(" "));
  const item = (each, i) => html("li", bySeat && badge(i), shown(each, `${zone} ${i}`, replay));
  return html("ol", value.map(item));
}

function isBySeat({ names, views, steps }, field) {
  const patches = steps.flatMap(({ all, each }) => [all, ...Object.values(each ?? {})]);
  const fits = (list) =>
    Array.isArray(list) ? list.length === names.length : Object.keys(list ?? {}).every((i) => i < names.length);
  return Array.isArray(views[0][field]) && [...views, ...patches].every((each) => fits(each?.[field]));
}
