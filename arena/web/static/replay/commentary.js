// A frame in words: its events, and its time, faults and logs.

import { cardWord, isCard } from "./cards.js";
import { html } from "./dom.js";
import { who } from "./table.js";

const FAULTS = {
  timeout: "ran out of time",
  illegal: "made an illegal move",
  crash: "crashed",
  "no-show": "did not show up",
};

export class Commentator {
  constructor(replay) {
    this.replay = replay;
    const names = replay.names
      .toSorted((a, b) => b.length - a.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    const words = [...names, "(?:10|[2-9JQKA])[♦♣♥♠]"].join("|");
    this.notable = new RegExp(`(?<![\\p{L}\\d])(${words})(?![\\p{L}\\d])`, "u");
  }

  /** The frame's faults, then its sentences. */
  tell(frame) {
    const faults = frame.faults.map((fault) => html("span.fault", this.faultLine(fault)));
    const lines = this.#lines(frame).map((line) => html("span.sentence", this.#styled(line)));
    const standIn = frame.forfeited.includes(frame.mover)
      ? [html("span.stand-in", `The referee moves for ${this.replay.names[frame.mover]}:`)]
      : [];
    return [...faults, ...standIn, ...lines].flatMap((part) => [part, " "]);
  }

  faultLine({ seat, kind, reason }) {
    const why = reason ? ` It ${reason.replace(/[.\s]*$/, "")}${/[?!]$/.test(reason) ? "" : "."}` : "";
    return `${this.replay.names[seat]} ${FAULTS[kind]} and forfeits.${why}`;
  }

  /** The end of a faulting bot's log, where a traceback has the failing line. */
  lastWords({ faults, logs }) {
    const its = logs.filter(({ seat }) => faults.some((fault) => fault.seat === seat));
    const tail = (text) => text.split("\n").filter((line) => /[^\s^~]/.test(line)).slice(-3);
    return its.map(({ text }) => html("samp.last-words", tail(text).map((line) => html("span", line))));
  }

  /** How long the move took, or why nobody was asked for it; null if that is not known. */
  time({ mover, ms, forfeited }) {
    if (forfeited.includes(mover)) return "referee";
    if (ms >= 1000) return `${Number((ms / 1000).toPrecision(3))} s`;
    if (ms > 0) return `${Number(ms.toPrecision(3))} ms`;
    return ms === 0 ? "forced" : null;
  }

  logs(frame) {
    const entry = ({ seat, text }) => [who(this.replay, seat), html("pre", text)];
    return frame.logs.length ? frame.logs.flatMap(entry) : [html("p", "Nothing logged at this move.")];
  }

  #lines({ id, move, lines, mover, action, unplayed }) {
    const { names } = this.replay;
    if (id === "end") return [outcome(this.replay)];
    if (unplayed) return [];
    if (lines.length) return lines;
    if (action) return [`${names[mover]}: ${action}.`];
    return [move ? `${names[mover] ?? "Another seat"} moves unseen.` : "The match begins."];
  }

  #styled(line) {
    return line.split(this.notable).map((part, i) => {
      if (i % 2 === 0) return part;
      return isCard(part) && !this.replay.names.includes(part) ? cardWord(part) : html("bdi", part);
    });
  }
}

function outcome({ names, result, person }) {
  const winners = names.filter((_, seat) => result[seat].place === 1);
  if (winners.length === 1) return winners[0] === names[person] ? "You win!" : `${winners[0]} wins.`;
  if (winners.length === names.length) return "The match is a draw.";
  return `${new Intl.ListFormat("en-GB").format(winners)} share first place.`;
}
