// The place in a replay as a URL fragment: #move=32&seat=1.

/** `seat` is "" for the viewpoint that sees everything. */
export function addressOf(id, seat) {
  return `#move=${id}${seat === "" ? "" : `&seat=${seat}`}`;
}

/** Null for a fragment that is about something else on the page. */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("move") && !fields.has("seat")) return null;
  return { id: fields.get("move") ?? "0", seat: fields.get("seat") ?? "" };
}

/** The frame with this id; else the result for a move past the last, or the deal. */
export function frameAt(frames, id) {
  const named = frames.find((frame) => frame.id === id);
  return named ?? (Number(id) > frames.at(-1).move ? frames.at(-1) : frames[0]);
}
