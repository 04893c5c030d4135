// All that a game's scene may import, as "../kit.js". Plug-ins rely on it: see docs/plugins.md.

export { backs, card, cardWord, fan, rankValue, sortedBySuit, suitOf, suitSign } from "./cards.js";
export { counted, html, picture } from "./dom.js";
export { badge, fact, seatPanel, table, who } from "./table.js";
export { happened, soFar, viewOf } from "./timeline.js";
