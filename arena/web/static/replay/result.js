// The final standings, laid over the table at the end.

import { html } from "./dom.js";
import { who } from "./table.js";

const ONE_COLUMN = 10;

export function resultSheet(replay, frame, scoreTitle) {
  const { names, result } = replay;
  const seats = names.map((_, seat) => seat).sort((a, b) => result[a].place - result[b].place);
  const drawn = result.every(({ place }) => place === 1);
  const rows = seats.map((seat) =>
    html(
      "li",
      { "data-first": !drawn && result[seat].place === 1 },
      html("span.place", result[seat].place),
      who(replay, seat),
      frame.forfeited.includes(seat) && html("span.fault", "forfeited"),
      scoreTitle && html("span.score", Number(result[seat].score.toFixed(3))),
    ),
  );
  const title = html("h2", drawn ? "A draw" : "Result");
  const heading = html(".result-heading", title, scoreTitle && html("span.eyebrow", scoreTitle));
  const list = html("ul", { "data-long": names.length > ONE_COLUMN }, rows);
  return html(".result", html(".result-sheet.panel", heading, list));
}
