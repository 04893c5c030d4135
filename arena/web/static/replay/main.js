// Connects the buttons, the keys and the address to the viewer.

import { readAddress } from "./address.js";
import { Viewer } from "./viewer.js";

const root = document.querySelector("#viewer").shadowRoot.querySelector(".viewer");
const viewer = new Viewer(root);
const { scrubber, speed, viewpoint } = viewer.parts;

const commands = {
  first: () => goTo(0),
  back: () => goTo(viewer.beside(-1)),
  forward: () => goTo(viewer.beside(1)),
  farBack: () => goTo(viewer.beside(-1, true)),
  farForward: () => goTo(viewer.beside(1, true)),
  last: () => goTo(Infinity),
  previousChapter: () => goTo(frameNear(-1).chapter.frames[0].index),
  nextChapter: () => goTo(viewer.frame.chapter.frames.at(-1).index + 1),
  slower: () => pick(speed, Math.max(speed.selectedIndex - 1, 0)),
  faster: () => pick(speed, Math.min(speed.selectedIndex + 1, speed.length - 1)),
  nextViewpoint: () => pick(viewpoint, (viewpoint.selectedIndex + 1) % viewpoint.length),
  play() {
    if (viewer.frame.id === "end") goTo(0);
    viewer.setPlaying(!viewer.playing);
  },
  fullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) root.requestFullscreen();
  },
};

const KEYS = new Map([
  [" ", commands.play],
  ["arrowleft", commands.back],
  ["arrowright", commands.forward],
  [",", commands.farBack],
  [".", commands.farForward],
  ["home", commands.first],
  ["end", commands.last],
  ["p", commands.previousChapter],
  ["n", commands.nextChapter],
  ["-", commands.slower],
  ["+", commands.faster],
  ["=", commands.faster],
  ["v", commands.nextViewpoint],
  ["f", commands.fullscreen],
]);

function frameNear(distance) {
  return viewer.frames[clamped(viewer.frame.index + distance)];
}

function clamped(index) {
  return Math.max(0, Math.min(index, viewer.frames.length - 1));
}

function goTo(index) {
  viewer.setPlaying(false);
  viewer.show(viewer.frames[clamped(index)]);
}

function pick(select, index) {
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

function follow(address) {
  if (viewer.frame) viewer.setPlaying(false);
  viewer.open(address.id, address.seat);
}

/** Whether the focused control has its own use for the key. */
function isTaken(event) {
  const [target] = event.composedPath();
  if (target.closest("select, textarea, input:not([type=range])")) return true;
  if (target.closest(".viewer-log")) return ["Home", "End", " "].includes(event.key);
  return event.key === " " && target.closest("button, summary") !== null;
}

// A control that was used with the mouse lets go of the focus, so that the keys go on working.
let pointing = false;
root.addEventListener("pointerdown", () => (pointing = true));
root.addEventListener("change", ({ target }) => pointing && target.blur());

document.addEventListener("keydown", (event) => {
  pointing = false;
  const command = KEYS.get(event.key.toLowerCase());
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!command || !viewer.frame || modified || isTaken(event)) return;
  event.preventDefault();
  command();
});

root.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  if (button && viewer.frame) commands[button.dataset.do]();
  if (pointing) button?.blur();
  // Going from move to move should not fill the browser's history.
  const link = event.target.closest("a[href^='#move=']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    follow(readAddress(link.hash));
    if (link === viewer.parts.link) copy(link);
  }
});

async function copy(link) {
  const words = (link.dataset.words ??= link.textContent);
  try {
    await navigator.clipboard.writeText(link.href);
    link.textContent = "Link copied";
  } catch {
    link.textContent = "Copy it from the address bar";
  }
  setTimeout(() => (link.textContent = words), 2500);
}

scrubber.addEventListener("input", () => viewer.frame && goTo(scrubber.valueAsNumber));
speed.addEventListener("change", () => viewer.setPlaying(viewer.playing));
viewpoint.addEventListener("change", () => viewer.open(viewer.frame?.id ?? "0", viewpoint.value));
window.addEventListener("hashchange", ({ newURL }) => {
  // Not location.hash, which the viewer may have rewritten since.
  const address = readAddress(new URL(newURL).hash);
  if (address) follow(address);
});

root.querySelector("[data-do=fullscreen]").hidden = !document.fullscreenEnabled;
follow(readAddress(location.hash) ?? { id: "0", seat: "" });
