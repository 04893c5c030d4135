// The table for a game with no scene: each view's fields as they are, with cards drawn as cards.

import { card, fan, isCard } from "./cards.js";
import { html } from "./dom.js";
import { seatPanel } from "./table.js";

const CHAPTER_MOVES = 50;

export default {
  scoreTitle: "Score",

  chapter({ move }) {
    const first = move - (move % CHAPTER_MOVES);
    return first ? `From move ${first}` : "From the deal";
  },

  draw(replay, frame) {
    const panels = frame.views.map((view, index) => {
      const seat = replay.viewpoint ?? index;
      const says = seat === frame.mover && "Moved";
      return seatPanel(replay, frame, seat, { says }, fields(view, seat));
    });
    return html(".generic", { tabindex: 0 }, panels);
  },
};

function fields({ type: _, ...rest }, zone) {
  const entries = Object.entries(rest).map(([name, value]) => [
    html("dt", name.replaceAll("_", " ")),
    html("dd", shown(value, `${zone} ${name}`)),
  ]);
  return html("dl", entries);
}

function shown(value, zone) {
  if (isCard(value)) return fan(zone, card(value));
  if (value === null || value.length === 0) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value)) return [html("b", value.type), fields(value, zone)];
  if (value.every(isCard)) return fan(zone, value.map((name) => card(name)));
  return html("ol", value.map((item, i) => html("li", shown(item, `${zone} ${i}`))));
}
