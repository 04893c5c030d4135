// Gliding each card from where it lay in the last picture to where it lies now.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";

/** Replace what is on the felt. With `dealt`, the cards all come from its middle. */
export function redraw(felt, picture, { durationMs, dealt }) {
  const moving = durationMs > 0 && !stillness.matches;
  const old = moving && !dealt ? survey(felt) : [];
  felt.replaceChildren(...picture);
  if (!moving) return;

  const cards = survey(felt);
  const timing = { duration: durationMs, easing: EASING, fill: "backwards" };
  if (dealt) {
    const middle = felt.getBoundingClientRect();
    cards.forEach(({ element, box }, i) => {
      const start = { translate: offset(middle, box), opacity: 0, offset: 0 };
      element.animate([start], { ...timing, delay: (i / cards.length) * durationMs });
    });
    return;
  }
  pair(cards, old);
  for (const { element, box, origin } of cards) {
    const start = origin
      ? { translate: offset(origin.box, box), scale: origin.box.width / box.width }
      : { opacity: 0, scale: 0.85 };
    if (!origin || origin.box.x !== box.x || origin.box.y !== box.y) {
      element.animate([{ ...start, offset: 0 }], timing);
    }
  }
}

function survey(felt) {
  return [...felt.querySelectorAll("[data-card]")].map((element) => ({
    element,
    name: element.dataset.card,
    zone: element.closest("[data-zone]")?.dataset.zone,
    box: element.getBoundingClientRect(),
  }));
}

/** Give each card its likeliest `origin`. A back has no name, and may have been any card. */
function pair(cards, old) {
  const unclaimed = new Set(old);
  const likenesses = [
    (a, b) => a.zone === b.zone && a.name === b.name,
    (a, b) => a.name && a.name === b.name,
    (a, b) => a.zone === b.zone && !(a.name && b.name),
    (a, b) => !(a.name && b.name),
  ];
  for (const alike of likenesses) {
    for (const card of cards.filter((each) => !each.origin)) {
      card.origin = [...unclaimed].find((other) => alike(card, other));
      unclaimed.delete(card.origin);
    }
  }
}

function offset(from, to) {
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  return `${x}px ${y}px`;
}
