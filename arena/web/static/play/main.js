// A person's seat: the bots' moves at a pace that can be followed, and then the question.

import { Commentator } from "../replay/commentary.js";
import { html } from "../replay/dom.js";
import { Stage } from "../replay/stage.js";
import { seatColour } from "../replay/table.js";
import { unfold } from "../replay/timeline.js";
import { Link } from "./link.js";
import { pickersFor } from "./pickers.js";

const PACE_KEY = "arena-pace";
const STORY_LINES = 300;
/** A match that is no further on than this when the page opens is shown from its deal. */
const OPENING_FRAMES = 12;

class Seat extends Stage {
  state = {};
  frames = [];
  #shown = -1;
  #timer = null;
  #pickers = [];
  /** While a hint is on its way: makes the move that was clicked meanwhile. */
  #afterHint = null;
  #asked = null;

  constructor(root) {
    super(root);
    const lost = (isLost) => this.#notify(isLost && "The connection is lost. Trying again…");
    this.link = new Link(root.dataset.table, (state) => this.#adopt(state), lost);
    this.sceneLoaded.then(() => this.link.watch());
  }

  #notify(text) {
    const { notice } = this.parts;
    notice.textContent = text || (this.replay || this.state.closed ? "" : "Shuffling…");
    notice.hidden = !notice.textContent;
  }

  #adopt(state) {
    this.state = state;
    if (state.replay) {
      this.replay = state.replay;
      this.commentator = new Commentator(state.replay);
      this.#safely(() => this.#unfold());
    }
    this.#notify();
    const hasMoved = this.frames.some((frame) => frame.ms > 0);
    const isUnderWay = hasMoved || this.frames.length > OPENING_FRAMES;
    if (state.closed || (this.#shown < 0 && isUnderWay)) this.skip();
    else if (this.#timer === null) this.#next();
  }

  #unfold() {
    const { frames } = unfold(this.replay, this.scene);
    this.frames = frames.filter((frame) => this.state.over || !(frame.id === "end" || frame.unplayed));
  }

  #safely(use) {
    try {
      use();
    } catch (error) {
      this.dropScene(error);
      this.#unfold();
      use();
    }
  }

  /** Show the next frame, or with none left, whatever is being asked. */
  #next() {
    this.#timer = null;
    if (!this.speed) return this.skip();
    if (this.#shown < this.frames.length - 1) this.#show(this.#shown + 1);
    if (this.#shown === this.frames.length - 1) return this.#settle();
    this.#present("watching", this.caption(this.frames[this.#shown]));
    this.#timer = setTimeout(() => this.#next(), this.dwellMs(this.frames[this.#shown]));
  }

  skip() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#shown < this.frames.length - 1) this.#show(this.frames.length - 1);
    this.#settle();
  }

  #show(index) {
    const { story } = this.parts;
    const distance = index - this.#shown;
    this.#safely(() => this.draw(this.frames[Math.min(index, this.frames.length - 1)], distance));
    for (const frame of this.frames.slice(this.#shown + 1, index + 1).slice(-STORY_LINES)) {
      const colour = frame.mover !== undefined && seatColour(frame.mover);
      story.prepend(html("li", colour, this.commentator.tell(frame)));
    }
    while (story.children.length > STORY_LINES) story.lastChild.remove();
    this.#shown = Math.min(index, this.frames.length - 1);
  }

  #settle() {
    const { question, hint, over, closed } = this.state;
    if (closed) return this.#present("closed", [closed]);
    if (over) return this.#present("over", this.#verdict());
    if (this.#asked && !question && this.#asked === this.frames.at(-1).move + 1) return;
    if (!question) return this.#present("waiting", this.replay ? this.caption(this.frames.at(-1)) : []);
    if (this.#asked !== question.move) this.#ask(question);
    if (hint) this.#showHint(hint);
  }

  #verdict() {
    const { result, person } = this.replay;
    const { place } = result[person];
    const yours = place > 1 ? ` You finish in place ${place} of ${result.length}.` : "";
    return [this.caption(this.frames.at(-1)), yours].flat();
  }

  #present(phase, words) {
    const { question, picker, hint, ending, replay, tools, ask, skip, turn, felt } = this.parts;
    const hasEnded = phase === "over" || phase === "closed";
    // The focus stays in the panel while its controls come and go.
    const keepsFocus = turn.contains(this.root.getRootNode().activeElement);
    const isOnPace = this.root.getRootNode().activeElement === this.parts.speed;
    this.root.dataset.phase = phase;
    [this.#asked, this.#pickers] = [null, []];
    question.replaceChildren(...words);
    picker.replaceChildren();
    hint.textContent = "";
    for (const each of felt.querySelectorAll("[data-offered]")) delete each.dataset.offered;
    [ending.hidden, tools.hidden, replay.hidden] = [!hasEnded, hasEnded, phase !== "over"];
    [ask.hidden, skip.hidden] = [phase !== "asking", phase !== "watching"];
    if (keepsFocus && !isOnPace) turn.focus({ preventScroll: true });
  }

  #ask({ move, text, legal }) {
    const latest = html("span.latest", this.caption(this.frames.at(-1)));
    this.#present("asking", [latest, html("b", text)]);
    this.#asked = this.root.dataset.move = move;
    this.#pickers = pickersFor(legal, (choice, event) => this.#play(move, choice, event));
    this.parts.picker.replaceChildren(...this.#pickers.map((picker) => picker.element));
    const offered = (key) => this.#pickers.flatMap((picker) => picker[key] ?? []);
    for (const each of this.parts.felt.querySelectorAll("[data-card], [data-seat]")) {
      const { card, seat } = each.dataset;
      const isOffered = seat ? offered("seats").includes(Number(seat)) : offered("cards").includes(card);
      each.toggleAttribute("data-offered", isOffered);
    }
  }

  #play(move, { number }, event) {
    // The second half of a double click may land on the next question's button.
    if (event.detail > 1) return;
    if (this.#afterHint) this.#afterHint = () => this.#play(move, { number }, event);
    if (this.state.question?.move !== move) return;
    this.#present("waiting", this.caption(this.frames.at(-1)));
    this.state = { ...this.state, question: null };
    this.link.answer(move, number);
  }

  hint() {
    if (!this.#asked || !this.state.question) return;
    if (this.state.hint) return this.#showHint(this.state.hint);
    this.parts.hint.textContent = "Asking…";
    this.#afterHint = () => {};
    this.state = { ...this.state, question: null };
    this.link.answer(this.#asked, null);
  }

  #showHint({ by, choice, problem }) {
    const { legal } = this.state.question;
    this.parts.hint.textContent = problem ?? `${by} suggests: ${legal[choice].label}`;
    for (const picker of this.#pickers) {
      const suggested = picker.choices.find(({ number }) => number === choice);
      if (suggested) picker.show(suggested);
    }
    const clicked = this.#afterHint;
    this.#afterHint = null;
    clicked?.();
  }

  touch(event) {
    const { card, seat } = event.target.closest("[data-offered]")?.dataset ?? {};
    for (const picker of this.#pickers) picker.touch?.({ card, seat: seat && Number(seat) }, event);
  }

  /** Raise on the table the cards that are picked in the panel. */
  mirror(names) {
    const left = [...names];
    for (const each of this.parts.felt.querySelectorAll("[data-card][data-offered]")) {
      const place = left.indexOf(each.dataset.card);
      each.toggleAttribute("data-picked", place >= 0 && left.splice(place, 1).length > 0);
    }
  }
}

const seat = new Seat(document.querySelector("#viewer").shadowRoot.querySelector(".viewer"));
const { ask, skip, speed, felt, picker } = seat.parts;

ask.addEventListener("click", () => seat.hint());
skip.addEventListener("click", () => seat.skip());
felt.addEventListener("click", (event) => seat.touch(event));
picker.addEventListener("picked", ({ detail }) => seat.mirror(detail));
document.addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.composedPath()[0].matches("select");
  if (!isTaken) ({ h: () => seat.hint(), s: () => skip.hidden || seat.skip() })[event.key.toLowerCase()]?.();
});
document.addEventListener("visibilitychange", () => document.hidden || seat.link.watch());

try {
  speed.value = localStorage.getItem(PACE_KEY) ?? speed.value;
  speed.addEventListener("change", () => localStorage.setItem(PACE_KEY, speed.value));
} catch {
  // The browser forbids storage, so the pace lasts for this page only.
}
