// The drawings on the cards, each 70 by 98. The index stays within the leftmost 26, for fans.

import { svg } from "./dom.js";

const SUIT_SHAPES = {
  diamonds: "M50 2Q67 29 89 50 67 71 50 98 33 71 11 50 33 29 50 2z",
  clubs:
    "M50 4a21 21 0 0 1 15 35 21 21 0 1 1-11 31c1 13 5 21 12 27H34c7-6 11-14 12-27" +
    "a21 21 0 1 1-11-31A21 21 0 0 1 50 4z",
  hearts:
    "M50 94C24 68 4 53 4 31 4 16 15 7 28 7c10 0 18 6 22 15C54 13 62 7 72 7" +
    "c13 0 24 9 24 24 0 22-20 37-46 63z",
  spades:
    "M50 3C68 26 94 40 94 60c0 13-10 21-21 21-8 0-15-4-19-10 1 12 5 20 12 26H34" +
    "c7-6 11-14 12-26-4 6-11 10-19 10C16 81 6 73 6 60 6 40 32 26 50 3z",
};

const ROBE = "M28 92V75q0-12 12-15h13q12 3 12 15v13q0 4-4 4z";
const HEAD = "M38 36h17v13a8.5 10 0 0 1-17 0z";
const EYES = "M42.6 45v1.2M50.4 45v1.2";

/** Each figure's parts from the back to the front, as pairs of a paint and a path. */
const FIGURES = {
  J: [
    ["gold", "M36 37h21q3 10 0 17H36q-3-7 0-17z"],
    ["skin", HEAD],
    ["gold", "M47 31q0-16 16-17-1 14-16 17z"],
    ["ink", "M35 39q-4-12 11-12 17 0 12 12z"],
    ["gold", "M37 60h19l-3 5H40z"],
  ],
  Q: [
    ["ink", "M37 36h19q6 12 5 24H32q-1-12 5-24z"],
    ["skin", HEAD],
    ["gold", "M37 38l-3-12q6 7 8 4l4.5-9 4.5 9q2 3 8-4l-3 12q-9.5-3-19 0z"],
    ["ink", "M46.5 16a2.3 2.3 0 1 0 .01 0z"],
    ["gold", "M38 60q8.5 5 17 0l2 1q-10.5 11-21 0z"],
  ],
  K: [
    ["skin", HEAD],
    ["gold", "M36 39l-3-20 7.5 8 6-12 6 12 7.5-8-3 20z"],
    ["ink", "M36 36h21v3.5H36z"],
    ["silver", "M37 47q3 6 9.5 3 6.5 3 9.5-3 2 14-9.5 21Q35 61 37 47z"],
  ],
  Joker: [
    ["skin", HEAD],
    ["ink", "M37 39q-2-10-9-8 6-10 14 0 0-12 8-15-2 8 2 15 8-9 13 1-7-3-9 7z"],
    ["gold", "M28 30a2.5 2.5 0 1 0 .01 0zM51 13a2.5 2.5 0 1 0 .01 0zM64 31a2.5 2.5 0 1 0 .01 0z"],
    ["gold", "M38 59h17l7 10-10-3-5.5 10L41 66l-10 3z"],
  ],
};

function pip(suit, x, y, size, paint = "ink") {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return svg(`path.${paint}`, { d: SUIT_SHAPES[suit], transform });
}

function figure(rank, suit) {
  return [
    svg("path.wash", { d: "M28 6h33q4 0 4 4v78q0 4-4 4H28z" }),
    svg("path.ink", { d: ROBE }),
    FIGURES[rank].map(([paint, d]) => svg(`path.${paint}`, { d })),
    svg("path.eyes", { d: EYES }),
    suit && pip(suit, 46.5, 79, 17, "paper"),
  ];
}

function index(rank, suit) {
  if (!suit) return [...rank].map((letter, i) => svg("text.small", { x: 14, y: 20 + 16 * i }, letter));
  const squeezed = rank === "10" && { textLength: 23, lengthAdjust: "spacingAndGlyphs" };
  return [svg("text", { x: 14, y: 27 }, squeezed, rank), pip(suit, 14, 42, 18)];
}

export function faceArt(rank, suit) {
  const ace = rank === "A" && svg("circle.halo", { cx: 47, cy: 74, r: 17 });
  const body = rank in FIGURES ? figure(rank, suit) : [ace, pip(suit, 47, 74, ace ? 24 : 35)];
  return svg("svg", { viewBox: "0 0 70 98", "aria-hidden": "true" }, body, index(rank, suit));
}

export function suitArt(suit) {
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("path", { d: SUIT_SHAPES[suit] }));
}
