// The list of moves, folded by chapter. A chapter is drawn when it opens, so length costs little.

import { html } from "./dom.js";
import { seatColour } from "./table.js";

export class MoveList {
  #sections = new Map();
  #rows = new Map();
  #current = null;

  /** `linkTo` gives a frame's address. */
  constructor(element, chapters, commentator, linkTo) {
    Object.assign(this, { element, commentator, linkTo });
    for (const chapter of chapters) {
      const faulty = chapter.frames.some((frame) => frame.faults.length);
      const summary = html("summary", chapter.title, faulty && html("span.fault", "fault"));
      const section = html("details", summary);
      section.addEventListener("toggle", () => this.#fill(chapter));
      this.#sections.set(chapter, section);
    }
    element.replaceChildren(...this.#sections.values());
  }

  show(frame) {
    const previous = this.#current;
    const focused = this.#rows.get(previous) === this.element.getRootNode().activeElement;
    this.#current = frame;
    if (previous) this.#mark(previous, false);
    if (previous && previous.chapter !== frame.chapter) this.#sections.get(previous.chapter).open = false;
    this.#sections.get(frame.chapter).open = true;
    this.#fill(frame.chapter);
    const row = this.#mark(frame, true);
    if (focused) row.focus({ preventScroll: true });
  }

  /** Not scrollIntoView, which would also move the page. */
  scrollToCurrent() {
    const row = this.#rows.get(this.#current);
    const above = (this.element.clientHeight - row.offsetHeight) / 2;
    const heading = row.closest("details").firstChild.offsetHeight;
    this.element.scrollTop = row.offsetTop - Math.max(heading, above);
  }

  /** Only the current row is a stop for the Tab key; the arrow keys reach the others. */
  #mark(frame, current) {
    const row = this.#rows.get(frame);
    row.ariaCurrent = current ? "step" : null;
    row.tabIndex = current ? 0 : -1;
    return row;
  }

  #fill(chapter) {
    if (this.#rows.has(chapter.frames[0])) return;
    const items = chapter.frames.map((frame) => html("li", this.#row(frame)));
    this.#sections.get(chapter).append(html("ol", items));
  }

  #row(frame) {
    const moved = frame.move > 0 && frame.id === `${frame.move}`;
    const row = html(
      "a",
      { href: this.linkTo(frame), tabindex: -1 },
      frame.mover !== undefined && seatColour(frame.mover),
      html("span.number", moved && frame.move),
      html("span.words", this.commentator.tell(frame)),
      html("span.time", this.commentator.time(frame), frame.logs.length > 0 && html("span.logged", "log")),
    );
    this.#rows.set(frame, row);
    return row;
  }
}
