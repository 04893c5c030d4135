// A Perudo bot that plays the odds. It needs `npm ci` and `arena protos proto` in this folder.
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const definitions = protoLoader.loadSync(
  ["arena/protocol/v1/referee.proto", "arena/protocol/v1/perudo.proto"],
  // Zeros and empty lists are not sent, so `defaults` fills them in.
  { includeDirs: ["proto"], defaults: true },
);
const { RefereeService } = grpc.loadPackageDefinition(definitions).arena.protocol.v1;
const perudo = (name) => definitions[`arena.protocol.v1.Perudo${name}`];

const SUITS = [1, 2, 3, 4];

function binomial(n, k) {
  let ways = 1;
  for (let i = 0; i < k; i++) ways *= (n - i) / (i + 1);
  return ways;
}

/** The chance that a bid is true, given this seat's hand. */
function odds(view, { number, suit, exact }) {
  const held = view.hand.filter((card) => card % 16 === suit).length;
  const unseen = view.lives.reduce((sum, lives) => sum + lives) - view.hand.length;
  const [left, others] = [13 - held, 52 - view.hand.length - (13 - held)];
  let ways = 0;
  for (let found = 0; found <= Math.min(left, unseen); found++) {
    if (exact ? held + found === number : held + found >= number) {
      ways += binomial(left, found) * binomial(others, unseen - found);
    }
  }
  return ways / binomial(left + others, unseen);
}

/** Make the safest raise, unless a challenge is likelier to succeed. */
function choose(view, { turnChoices }) {
  if (!turnChoices) {
    return odds(view, view.bids.at(-1)) < 0.2 ? { challenge: {} } : { pass: {} };
  }
  const { toBeat, maxNumber } = turnChoices;
  const cheapest = (suit) => (toBeat ? toBeat.number + (suit > toBeat.suit ? 0 : 1) : 1);
  const [bid] = SUITS.map((suit) => ({ number: cheapest(suit), suit }))
    .filter(({ number }) => number <= maxNumber)
    .sort((a, b) => odds(view, b) - odds(view, a));
  return toBeat && 1 - odds(view, toBeat) > odds(view, bid) ? { challenge: {} } : { bid };
}

function answer({ match, turn, view, choices }) {
  const action = choose(perudo("View").deserialize(view), perudo("Choices").deserialize(choices));
  return { match, turn, action: perudo("Action").serialize(action) };
}

const referee = new RefereeService(process.env.ARENA_ADDRESS, grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
});
const stream = referee.play();
stream.write({ hello: { token: process.env.ARENA_TOKEN } });
// The view is all that this bot uses, so it has no need of `starts`, `ends` or a turn's `events`.
stream.on("data", ({ turns }) => {
  for (const turn of turns) stream.write({ moves: [answer(turn)] });
});
