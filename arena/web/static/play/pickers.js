// The controls for a move, made from the list of legal actions. So only those can be chosen.

import { card, isCard, SUITS, suitSign } from "../replay/cards.js";
import { html } from "../replay/dom.js";

const MOST_PLAIN = 4;

/**
 * A picker has an `element`, `show(choice)` to set it to one of its choices, and perhaps
 * `touch({card, seat})`, for a click on the table. A choice has `action`, `label` and `number`.
 */
export function pickersFor(legal, play) {
  const choices = legal.map((choice, number) => ({ ...choice, number }));
  const kinds = [...Map.groupBy(choices, ({ action }) => action.type ?? "").values()];
  const pickers = kinds.map((kind) => [shapeOf(kind), kind]);
  const plain = pickers.filter(([shape]) => shape === buttons).flatMap(([, kind]) => kind);
  const built = pickers.filter(([shape]) => shape !== buttons);
  if (plain.length) built.push([buttons, plain]);
  return built.map(([shape, kind]) => ({ choices: kind, ...shape(kind, play) }));
}

function fieldsOf(action) {
  return action.type ? Object.keys(action).filter((name) => name !== "type") : [];
}

const onlyValue = ({ action }) => action[fieldsOf(action)[0]];
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function shapeOf(kind) {
  const names = fieldsOf(kind[0].action);
  if (names.length === 1 && kind.every((choice) => isCard(onlyValue(choice)))) return oneCard;
  const isHand = (value) => Array.isArray(value) && value.every(isCard);
  if (names.length === 1 && kind.every((choice) => isHand(onlyValue(choice)))) {
    const sets = new Set(kind.map((choice) => onlyValue(choice).toSorted().join()));
    return sets.size === kind.length ? severalCards : buttons;
  }
  const isPlain = ({ action }) => names.every((name) => Object(action[name]) !== action[name]);
  return names.length && kind.length > MOST_PLAIN * (names.length > 1 ? 1 : 4) && kind.every(isPlain)
    ? dials
    : buttons;
}

function button(selector, onClick, ...contents) {
  const element = html(`button${selector}`, { type: "button" }, contents);
  element.addEventListener("click", onClick);
  return element;
}

/** Unlike `disabled`, this keeps the keyboard's focus where it is. */
function enable(element, enabled) {
  element.ariaDisabled = enabled ? null : "true";
}

function suggest(elements, index) {
  elements[index].dataset.suggested = "";
  elements[index].focus({ preventScroll: true });
}

function buttons(choices, play) {
  const move = (choice) =>
    button(".button", (event) => play(choice, event), { "data-move": true }, capital(choice.label));
  const elements = choices.map(move);
  return {
    element: html(".moves", elements),
    show: (choice) => suggest(elements, choices.indexOf(choice)),
    seats: choices.map(({ action }) => action.target),
    touch({ seat }, event) {
      const choice = choices.find(({ action }) => seat !== undefined && action.target === seat);
      if (choice) play(choice, event);
    },
  };
}

function oneCard(choices, play) {
  const move = (choice) =>
    button(".pick", (event) => play(choice, event), { "data-move": true }, card(onlyValue(choice)));
  const elements = choices.map(move);
  return {
    element: html(".hand", elements),
    show: (choice) => suggest(elements, choices.indexOf(choice)),
    cards: choices.map(onlyValue),
    touch({ card: name }, event) {
      const choice = choices.find((each) => onlyValue(each) === name);
      if (choice) play(choice, event);
    },
  };
}

/** Whether each card of `part` is in `whole`, counting identical ones. */
function within(part, whole) {
  const count = (cards, name) => cards.filter((each) => each === name).length;
  return part.every((name) => count(part, name) <= count(whole, name));
}

function severalCards(choices, play) {
  const pool = [];
  for (const cards of choices.map(onlyValue)) {
    cards.forEach((name, i) => within(cards.slice(0, i + 1).filter((c) => c === name), pool) || pool.push(name));
  }
  const picked = new Set();
  const names = (places = picked) => [...places].map((place) => pool[place]);
  const fits = (cards) => choices.filter((choice) => within(cards, onlyValue(choice)));
  const chosen = () => fits(names()).find((choice) => onlyValue(choice).length === picked.size);
  const sizes = [...new Set(choices.map((choice) => onlyValue(choice).length))];
  const verb = choices[0].action.type;

  const toggle = (place) => {
    if (!picked.delete(place)) {
      if (Math.max(...sizes) === 1) picked.clear();
      if (fits(names([...picked, place])).length) picked.add(place);
    }
    update();
  };
  const elements = pool.map((name, place) => button(".pick", () => toggle(place), card(name)));
  const confirm = button(".button.primary", (event) => chosen() && play(chosen(), event), { "data-move": true });
  const element = html(".several", html(".hand", { "data-many": pool.length > 14 }, elements), confirm);

  function update() {
    elements.forEach((each, place) => {
      each.ariaPressed = picked.has(place);
      enable(each, picked.has(place) || Math.max(...sizes) === 1 || fits(names([...picked, place])).length);
    });
    enable(confirm, chosen());
    const missing = Math.min(...sizes.filter((size) => size > picked.size)) - picked.size;
    const cards = picked.size ? `${verb} ${picked.size === 1 ? "this card" : `these ${picked.size}`}` : `${verb}: no cards`;
    confirm.textContent = chosen() ? cards : `Pick ${missing} more`;
    element.dispatchEvent(new CustomEvent("picked", { bubbles: true, detail: names() }));
  }
  update();
  return {
    element,
    cards: pool,
    show(choice) {
      picked.clear();
      for (const name of onlyValue(choice)) {
        picked.add(pool.findIndex((each, place) => each === name && !picked.has(place)));
      }
      update();
      suggest([confirm], 0);
    },
    touch({ card: name }) {
      const places = [...pool.keys()].filter((place) => pool[place] === name);
      if (places.length) toggle(places.find((place) => !picked.has(place)) ?? places[0]);
    },
  };
}

/** A control for each field, as for a bid. Turning one moves the others as little as it must. */
function dials(choices, play) {
  const names = fieldsOf(choices[0].action);
  let [chosen] = choices;
  const turn = (name, value) => {
    const agreement = ({ action }) =>
      names.reduce((sum, each, i) => sum + (action[each] === chosen.action[each]) * (i + 1), 0);
    const having = choices.filter(({ action }) => action[name] === value);
    if (having.length) set(having.reduce((best, each) => (agreement(each) > agreement(best) ? each : best)));
  };
  const controls = names.map((name) => {
    const values = [...new Set(choices.map(({ action }) => action[name]))];
    const make = { number: stepper, boolean: toggle }[typeof values[0]] ?? options;
    return make(name, values, (value) => turn(name, value));
  });
  const confirm = button(".button.primary", (event) => play(chosen, event), { "data-move": true });

  function set(choice) {
    chosen = choice;
    controls.forEach((control, i) => control.set(choice.action[names[i]]));
    const { type } = choice.action;
    confirm.textContent = choice.label.toLowerCase().startsWith(type.toLowerCase())
      ? capital(choice.label)
      : `${type} ${choice.label.replace(/^(1 \w+)s\b/, "$1")}`;
  }
  set(chosen);
  return {
    element: html(".dials", controls.map((control) => control.element), confirm),
    show(choice) {
      set(choice);
      suggest([confirm], 0);
    },
  };
}

function stepper(name, values, turn) {
  values.sort((a, b) => a - b);
  const select = html("select", { "aria-label": name }, values.map((value) => html("option", value)));
  select.addEventListener("change", () => turn(values[select.selectedIndex]));
  const step = (by, sign, word) =>
    button(".button", () => turn(values[select.selectedIndex + by]), { "aria-label": `${word} ${name}` }, sign);
  const [down, up] = [step(-1, "−", "Lower"), step(1, "+", "Higher")];
  return {
    element: html(".dial", { role: "group", "aria-label": name }, down, select, up),
    set(value) {
      select.selectedIndex = values.indexOf(value);
      enable(down, value > values[0]);
      enable(up, value < values.at(-1));
    },
  };
}

function toggle(name, values, turn) {
  const element = button(".button", () => turn(element.ariaPressed !== "true"), capital(name));
  element.hidden = values.length < 2;
  return { element, set: (value) => (element.ariaPressed = value) };
}

function options(name, values, turn) {
  const suits = Object.values(SUITS);
  const place = (value) => (value === null ? Infinity : suits.indexOf(value));
  values.sort((a, b) => place(a) - place(b));
  const face = (value) => (suits.includes(value) ? suitSign(value) : (value ?? `No ${name}`));
  const elements = values.map((value) => button(".button", () => turn(value), face(value)));
  return {
    element: html(".dial", { role: "group", "aria-label": name }, elements),
    set: (value) => elements.forEach((each, i) => (each.ariaPressed = values[i] === value)),
  };
}
