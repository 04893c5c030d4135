// Showing one frame of one viewpoint's document, and playing on from it.

import { addressOf, frameAt } from "./address.js";
import { Commentator } from "./commentary.js";
import { html } from "./dom.js";
import { MoveList } from "./moves.js";
import { Stage } from "./stage.js";
import { unfold } from "./timeline.js";

/** A frame with less pace than this, such as a pass, can be skipped. */
const MINOR = 0.5;
// Browsers refuse to rewrite the address many times a second.
const ADDRESS_DELAY_MS = 350;

export class Viewer extends Stage {
  frame = null;
  playing = false;
  #documents = new Map();
  #loading = null;
  #scrolling;
  #playTimer;
  #addressTimer;

  /** Go to a frame as a seat saw it, fetching that seat's document if need be. */
  async open(id, seat) {
    const { viewpoint, notice } = this.parts;
    const option = [...viewpoint.options].find(({ value }) => value === seat);
    const url = option?.dataset.document;
    this.#loading = url;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = null;
    this.root.ariaBusy = "true";
    try {
      if (!option) throw new Error(`this match has no seat ${seat}`);
      if (!this.#documents.has(url)) this.#documents.set(url, await fetchReplay(url));
      await this.sceneLoaded;
      if (this.#loading !== url) return;
      this.#present(this.#documents.get(url), seat, id);
    } catch (error) {
      if (this.#loading !== url) return;
      notice.textContent = `The replay cannot be shown: ${error.message}. Pick a viewpoint to try again.`;
      notice.hidden = false;
    }
    viewpoint.value = this.seat;
    this.root.ariaBusy = "false";
  }

  #present(replay, seat, id) {
    try {
      if (replay !== this.replay) this.#adopt(replay, seat);
      this.#show(frameAt(this.frames, id));
    } catch (error) {
      this.dropScene(error);
      this.replay = null;
      this.#present(replay, seat, id);
    }
  }

  #adopt(replay, seat) {
    const { moves, scrubber, marks, log } = this.parts;
    const { frames, chapters } = unfold(replay, this.scene);
    const commentator = new Commentator(replay);
    Object.assign(this, { replay, seat, frames, chapters, commentator });
    const linkTo = (frame) => addressOf(frame.id, seat);
    this.moveList = new MoveList(moves, chapters, commentator, linkTo);
    scrubber.max = frames.length - 1;
    const mark = (frame, fault) => {
      const title = commentator.faultLine(fault);
      return html("a", { href: linkTo(frame), title, "--at": frame.index / scrubber.max });
    };
    marks.replaceChildren(...frames.flatMap((frame) => frame.faults.map((f) => mark(frame, f))));
    log.hidden = !frames.some((frame) => frame.logs.length);
    this.parts.minor.hidden = !frames.slice(0, -1).some((frame) => this.pace(frame) < MINOR);
  }

  /** The next frame in a direction, 1 or -1. With `major`, passes and the like are skipped. */
  beside(direction, major = this.parts.minor.control.checked) {
    let { index } = this.frame;
    const isSkipped = (frame) => major && frame && frame.id !== "end" && this.pace(frame) < MINOR;
    do index += direction;
    while (isSkipped(this.frames[index]));
    return index;
  }

  show(frame) {
    this.#present(this.replay, this.seat, frame.id);
  }

  #show(frame) {
    const previous = this.frame;
    this.frame = frame;
    Object.assign(this.root.dataset, { move: frame.id, seat: this.seat });
    this.parts.notice.hidden = true;
    this.draw(frame, previous ? frame.index - previous.index : Infinity);
    this.#tell(frame);
    this.#showPosition(frame);
    this.#link(frame, { inAddressBar: previous !== null });
    this.setPlaying(this.playing && frame.id !== "end");
  }

  #tell(frame) {
    const { commentary, log } = this.parts;
    commentary.replaceChildren(...this.caption(frame), ...this.commentator.lastWords(frame));
    log.toggleAttribute("data-fault", frame.faults.length > 0 && frame.logs.length > 0);
    log.replaceChildren(...this.commentator.logs(frame));
    this.moveList.show(frame);
    // Scrolling forces a layout, so it waits until a frame is really to be painted.
    cancelAnimationFrame(this.#scrolling);
    this.#scrolling = requestAnimationFrame(() => {
      log.scrollTop = frame.faults.length ? log.scrollHeight : 0;
      this.moveList.scrollToCurrent();
    });
  }

  #showPosition(frame) {
    const { scrubber, counter } = this.parts;
    const moves = this.frames.at(-1).move;
    scrubber.value = frame.index;
    scrubber.style.setProperty("--at", frame.index / scrubber.max);
    scrubber.ariaValueText = `${frame.chapter.title}, move ${frame.move} of ${moves}`;
    counter.textContent = `${frame.move} / ${moves}`;
    counter.style.setProperty("--characters", 2 * `${moves}`.length + 2);
  }

  #link(frame, { inAddressBar }) {
    const address = addressOf(frame.id, this.seat);
    this.parts.link.href = address;
    // Inline in a notebook, the viewer has no address of its own.
    this.parts.link.hidden = location.protocol === "about:";
    const rewrite = () => {
      this.#addressTimer = null;
      history.replaceState(null, "", this.parts.link.hash);
    };
    if (inAddressBar && !this.parts.link.hidden) {
      this.#addressTimer ??= setTimeout(rewrite, ADDRESS_DELAY_MS);
    }
  }

  setPlaying(playing) {
    this.playing = playing;
    this.root.toggleAttribute("data-playing", playing);
    this.root.querySelector("[data-do=play]").ariaLabel = playing ? "Pause" : "Play";
    // Speech could not keep up with the moves.
    this.parts.commentary.ariaLive = playing && this.speed > 1 ? "off" : "polite";
    clearTimeout(this.#playTimer);
    if (!playing) return;
    const next = () => this.show(this.frames[this.beside(1)]);
    this.#playTimer = setTimeout(next, this.dwellMs(this.frame));
  }
}

async function fetchReplay(url) {
  const response = await fetch(url).catch(() => {
    throw new Error("the server did not answer");
  });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return response.json();
}
