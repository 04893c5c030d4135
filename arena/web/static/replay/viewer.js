// Showing one frame of one viewpoint's document, and playing on from it.

import { addressOf, frameAt } from "./address.js";
import { Commentator } from "./commentary.js";
import { html } from "./dom.js";
import generic from "./generic.js";
import { redraw } from "./motion.js";
import { MoveList } from "./moves.js";
import { resultSheet } from "./result.js";
import { unfold } from "./timeline.js";

const MOVE_MS = 1200;
const GLIDE_MS = 380;
// Browsers refuse to rewrite the address many times a second.
const ADDRESS_DELAY_MS = 350;

export class Viewer {
  frame = null;
  playing = false;
  scene = generic;
  #documents = new Map();
  #sceneLoaded;
  #loading = null;
  #scrolling;
  #playTimer;
  #addressTimer;

  constructor(root) {
    this.root = root;
    const parts = [...root.querySelectorAll("[data-part]")];
    this.parts = Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
    this.#sceneLoaded = this.#loadScene().catch((error) => this.#dropScene(error));
  }

  /** What a scene may have is in docs/plugins.md. */
  async #loadScene() {
    const { scene } = this.root.dataset;
    if (!scene) return;
    const module = await import(new URL(scene, document.baseURI));
    this.scene = { chapter: generic.chapter, ...module.default };
  }

  /** A scene that fails gives way to the generic one, and the browser's console says why. */
  #dropScene(error) {
    console.error("The game's scene failed:", error);
    this.root.getRootNode().querySelector("link[data-scene]").remove();
    this.scene = generic;
  }

  /** Go to a frame as a seat saw it, fetching that seat's document if need be. */
  async open(id, seat) {
    const { viewpoint, notice } = this.parts;
    const option = [...viewpoint.options].find(({ value }) => value === seat);
    const url = option?.dataset.document;
    this.#loading = url;
    clearTimeout(this.#addressTimer);
    this.root.ariaBusy = "true";
    try {
      if (!option) throw new Error(`this match has no seat ${seat}`);
      if (!this.#documents.has(url)) this.#documents.set(url, await fetchReplay(url));
      await this.#sceneLoaded;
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
      if (this.scene === generic) throw error;
      this.#dropScene(error);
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
  }

  show(frame) {
    this.#present(this.replay, this.seat, frame.id);
  }

  #show(frame) {
    const previous = this.frame;
    this.frame = frame;
    Object.assign(this.root.dataset, { move: frame.id, seat: this.seat });
    this.parts.notice.hidden = true;
    this.#draw(frame, previous ? frame.index - previous.index : Infinity);
    this.#tell(frame);
    this.#showPosition(frame);
    this.#link(frame, { inAddressBar: previous !== null });
    this.setPlaying(this.playing && frame.id !== "end");
  }

  #tell(frame) {
    const { commentary, log } = this.parts;
    const lines = this.scene.caption?.(frame) ?? frame.lines;
    commentary.replaceChildren(...this.commentator.tell({ ...frame, lines }));
    log.replaceChildren(...this.commentator.logs(frame));
    this.moveList.show(frame);
    // Scrolling forces a layout, so it waits until a frame is really to be painted.
    cancelAnimationFrame(this.#scrolling);
    this.#scrolling = requestAnimationFrame(() => {
      commentary.scrollTop = log.scrollTop = 0;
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
    clearTimeout(this.#addressTimer);
    // Inline in a notebook, the viewer has no address of its own.
    this.parts.link.hidden = location.protocol === "about:";
    const rewrite = () => history.replaceState(null, "", address);
    if (inAddressBar && !this.parts.link.hidden) {
      this.#addressTimer = setTimeout(rewrite, ADDRESS_DELAY_MS);
    }
  }

  #draw(frame, distance) {
    const { replay, scene } = this;
    const ended = frame.id === "end";
    const drawn = ended ? { ...this.frames.at(-2), forfeited: frame.forfeited } : frame;
    const picture = [scene.draw(replay, drawn)];
    if (ended) picture.push(resultSheet(replay, frame, scene.scoreTitle));
    const durationMs = Math.abs(distance) === 1 ? GLIDE_MS / Math.max(1, this.speed / 2) : 0;
    redraw(this.parts.felt, picture, { durationMs, dealt: frame.dealt && distance > 0 });
  }

  get speed() {
    return Number(this.parts.speed.value);
  }

  setPlaying(playing) {
    this.playing = playing;
    this.root.toggleAttribute("data-playing", playing);
    this.root.querySelector("[data-do=play]").ariaLabel = playing ? "Pause" : "Play";
    // Speech could not keep up with the moves.
    this.parts.commentary.ariaLive = playing && this.speed > 1 ? "off" : "polite";
    clearTimeout(this.#playTimer);
    if (!playing) return;
    const { frame } = this;
    const pace = frame.faults.length ? 3 : frame.dealt ? 1.5 : (this.scene.pace?.(frame) ?? 1);
    const next = () => this.show(this.frames[this.frame.index + 1]);
    this.#playTimer = setTimeout(next, (MOVE_MS * pace) / this.speed);
  }
}

async function fetchReplay(url) {
  const response = await fetch(url).catch(() => {
    throw new Error("the server did not answer");
  });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return response.json();
}
