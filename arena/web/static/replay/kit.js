// All that a game's scene may import, as "../kit.js". Plug-ins rely on it.
//
// A scene's default export has:
// - `draw(replay, frame)`: Returns the element that shows one frame. Only this is required.
// - `chapter(frame)`: The frame's heading in the list of moves. By default there is one for every
//   50 moves.
// - `scoreTitle`: What a score is called in the result. Without it, only places are shown.
// - `caption(frame)`: The commentary, if not all of `frame.lines`.
// - `pace(frame)`: How long playback dwells on the frame. 1 is usual, and under 0.5 can be skipped.
// - `toMove(view)`: The seat to move, which gives `frame.mover` for other seats' moves.
// - `dealEvent`, `closingView(before, events, after)`: For a move that ends one deal and starts the
//   next: the type of the event that starts a deal, and the view to show in an extra frame before
//   it.
//
// `replay` has `names`, `game.options` and `viewpoint`, which is a seat, or `null` for everything.
// A `frame` has `move`, `mover`, `views` (every seat's, or only the viewpoint's), `before`
// (`views[0]` a frame earlier), the move's `events` with their `lines`, and `dealt`, which is true
// at a new deal. Views and events are JSON, with their class's name as `type`, a card as `"10♥"`
// and an enum member as its name in lower case.
//
// These functions give:
// - `html("p.note", {title}, ...children)`: An element. Strings become text, never markup, and an
//   attribute such as `--size` sets a CSS variable.
// - `picture(selector, label, ...children)`: Likewise, with words for a screen reader.
// - `table({facts, seats, centre, perSide, seatSize, centreSize})`: The seats in a ring, with
//   `perSide` of them on the left and on the right. Sizes are `[width, height]` in em, and the em
//   is scaled to fit.
// - `seatPanel(replay, frame, seat, {status, says, mood, toMove}, ...children)`: One seat. `says`
//   goes in a speech bubble, and `mood` is `"won"`, `"lost"` or `"out"`.
// - `fact(label, ...value)`, `who(replay, seat)`, `badge(seat)`: An item of `facts`; a seat's badge
//   and name; its badge alone.
// - `card(name, look)`, `backs(count)`, `fan(zone, ...cards)`: A face, which may look `"lit"`,
//   `"dim"` or `"veiled"`; backs; overlapping cards. Cards glide from one `zone` to another.
// - `cardWord(name)`, `suitSign(suit)`: A card or a suit within a line of text.
// - `suitOf(name)`, `rankValue(name)`, `sortedBySuit(names)`: `"hearts"`; 2 to 14; the order of a
//   held hand.
// - `viewOf(frame, seat)`: The seat's view, if this viewpoint has it.
// - `happened(frame, type)`, `soFar(frame, ...types)`: The frame's first event of a type; all such
//   events in its chapter up to now.
// - `counted(number, singular, plural)`: `"2 chips"`.
//
// `scene.css` applies to the viewer only; nest its rules in `.table`. It may set `--card-width` and
// a fan's `--step`, and use the colours `--brass`, `--on-felt` and `--on-felt-soft`. The class
// `ivory` makes a light surface. The content security policy forbids `style` attributes and other
// sites' files.

export { backs, card, cardWord, fan, rankValue, sortedBySuit, suitOf, suitSign } from "./cards.js";
export { counted, html, picture } from "./dom.js";
export { badge, fact, seatPanel, table, who } from "./table.js";
export { happened, soFar, viewOf } from "./timeline.js";
