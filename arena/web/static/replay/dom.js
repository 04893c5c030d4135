// Building elements. Strings become text nodes, so no data is ever read as markup.

/** html("p.note.loud", {title: "…"}, "text", child, [more]). An attribute "--x" sets a CSS variable. */
export function html(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, contents);
}

export function svg(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, contents);
}

function fill(element, classes, contents) {
  element.classList.add(...classes);
  for (const item of contents.flat(Infinity).filter(isPresent)) {
    if (item.constructor !== Object) element.append(item);
    else for (const [name, value] of Object.entries(item)) set(element, name, value);
  }
  return element;
}

function set(element, name, value) {
  if (!isPresent(value)) return;
  if (name.startsWith("--")) element.style.setProperty(name, value);
  else element.setAttribute(name, value === true ? "" : value);
}

function isPresent(value) {
  return value !== undefined && value !== null && value !== false;
}

/** Something drawn, with the words that a screen reader says in its place. */
export function picture(selector, label, ...contents) {
  return html(selector, { role: "img", "aria-label": label }, contents);
}

export function counted(number, singular, plural = `${singular}s`) {
  return `${number} ${number === 1 ? singular : plural}`;
}
