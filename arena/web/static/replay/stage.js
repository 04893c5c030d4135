// Drawing frames on the felt with the game's scene. What a scene may have is in docs/plugins.md.

import generic from "./generic.js";
import { redraw } from "./motion.js";
import { resultSheet } from "./result.js";

const MOVE_MS = 1200;
const GLIDE_MS = 380;

export class Stage {
  scene = generic;

  constructor(root) {
    this.root = root;
    const parts = [...root.querySelectorAll("[data-part]")];
    this.parts = Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
    this.sceneLoaded = this.#loadScene().catch((error) => this.dropScene(error));
  }

  async #loadScene() {
    const { scene } = this.root.dataset;
    if (!scene) return;
    const module = await import(new URL(scene, document.baseURI));
    this.scene = { chapter: generic.chapter, ...module.default };
  }

  /** A scene that fails gives way to the generic one, and the browser's console says why. */
  dropScene(error) {
    if (!this.root.getRootNode().querySelector("link[data-scene]")) throw error;
    console.error("The game's scene failed:", error);
    this.root.getRootNode().querySelector("link[data-scene]").remove();
    this.scene = generic;
  }

  get speed() {
    return Number(this.parts.speed.value);
  }

  /** `distance` is how many frames it lies after the one that was on show. */
  draw(frame, distance) {
    const { replay, scene } = this;
    const ended = frame.id === "end";
    const drawn = ended ? { ...this.frames.at(-2), forfeited: frame.forfeited } : frame;
    const picture = [scene.draw(replay, drawn)];
    if (ended) picture.push(resultSheet(replay, frame, scene.scoreTitle));
    const durationMs = Math.abs(distance) === 1 ? GLIDE_MS / Math.max(1, this.speed / 2) : 0;
    redraw(this.parts.felt, picture, { durationMs, dealt: frame.dealt && distance > 0 });
  }

  /** The frame in words. */
  caption(frame) {
    const lines = this.scene.caption?.(frame);
    return this.commentator.tell({ ...frame, lines: lines ?? frame.lines });
  }

  /** How long it deserves, where 1 is usual. */
  pace(frame) {
    return frame.faults.length ? 3 : frame.dealt ? 1.5 : (this.scene.pace?.(frame) ?? 1);
  }

  dwellMs(frame) {
    return (MOVE_MS * this.pace(frame)) / this.speed;
  }
}
