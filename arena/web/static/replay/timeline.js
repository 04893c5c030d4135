// Unfolding a replay document (see arena/web/render/replay.py) into frames, each a whole picture.

/**
 * A frame has `id` (as in a link), `move`, `views`, `before` (the first view, a frame earlier),
 * `events`, `lines`, `mover`, `forfeited` and `chapter`, and its step's time, faults and logs.
 *
 * A move that ends one deal and starts the next makes two frames, "32" and "32b", as otherwise
 * nobody would see how the deal ended. The last frame, "end", is the result. A fault that ends
 * the match has a frame before that, for the move that was `unplayed`.
 */
export function unfold(replay, scene) {
  const frames = [];
  let views = replay.views;
  let forfeited = [];
  const add = (frame, told) => {
    const [events, lines] = [told.map((each) => each.event), told.map((each) => each.text)];
    const before = (frames.at(-1)?.views ?? views)[0];
    const index = frames.length;
    const usual = { faults: [], logs: [], viewpoint: replay.viewpoint };
    frames.push({ ...usual, ...frame, index, before, events, lines, forfeited });
  };

  replay.steps.forEach((step, move) => {
    const { ms, action, faults = [], logs = [] } = step;
    const earlier = views;
    views = viewsAfter(step, earlier);
    forfeited = [...forfeited, ...faults.map((fault) => fault.seat)];
    if (move === replay.steps.length - 1) {
      if (!faults.length) return add({ id: "end", move: move - 1, views, logs }, []);
      add({ id: `${move}`, move, views, faults, logs, unplayed: true }, []);
      return add({ id: "end", move, views }, []);
    }
    const mover = move ? (step.seat ?? scene.toMove?.(earlier[0])) : undefined;
    const frame = { id: `${move}`, move, views, mover, ms, action, faults, logs };
    const told = (step.events ?? []).map((index) => replay.events[index]);
    const cut = told.findIndex(({ event }) => scene.dealEvent && event.type === scene.dealEvent);
    if (cut <= 0) return add({ ...frame, dealt: move === 0 }, told);
    const events = told.slice(0, cut).map((each) => each.event);
    const closing = earlier.map((view, i) => scene.closingView(view, events, views[i]));
    add({ ...frame, views: closing }, told.slice(0, cut));
    add({ id: `${move}b`, move, views, dealt: true }, told.slice(cut));
  });
  return { frames, chapters: chapters(frames, scene) };
}

function chapters(frames, scene) {
  const found = [];
  for (const frame of frames) {
    const title = frame.id === "end" ? "Result" : scene.chapter(frame);
    if (found.at(-1)?.title !== title) found.push({ title, frames: [] });
    frame.chapter = found.at(-1);
    frame.chapter.frames.push(frame);
  }
  return found;
}

/** The events of one type so far in the frame's chapter. */
export function soFar(frame, ...types) {
  return frame.chapter.frames
    .filter((other) => other.index <= frame.index)
    .flatMap((other) => other.events.filter((event) => types.includes(event.type)));
}

export function happened(frame, type) {
  return frame.events.find((event) => event.type === type);
}

/** The seat's own view, if this viewpoint has it. */
export function viewOf({ views, viewpoint }, seat) {
  if (viewpoint === null) return views[seat];
  return seat === viewpoint ? views[0] : undefined;
}

function viewsAfter({ all, each }, views) {
  return views.map((view, i) => {
    const changes = { ...all, ...each?.[i] };
    return all || each?.[i] ? patched(view, changes) : view;
  });
}

/** Never changes `value`, so frames share whatever stays the same. */
function patched(value, patch) {
  if (patch === null || typeof patch !== "object" || Array.isArray(patch) || "type" in patch) {
    return patch;
  }
  const copy = Array.isArray(value) ? [...value] : { ...value };
  for (const [key, part] of Object.entries(patch)) copy[key] = patched(value[key], part);
  return copy;
}
