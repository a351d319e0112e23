// A board as a grid: a cell for each state, with its best value and an arrow for each best action.

import { svg } from "./dom.js";
import { brief, highest, tint } from "./numbers.js";

const SIZE = 48;
const BETWEEN_ARROWS = 29;
// With more columns than this, a cell has room only for a whole number.
const WIDE = 8;
const WAYS = { "←": [-1, 0], "→": [1, 0], "↑": [0, -1], "↓": [0, 1] };

export function drawGrid(board, frame) {
  const { columns, rows, title } = board;
  const corner = (state) => [(state % columns) * SIZE, Math.floor(state / columns) * SIZE];
  const cells = Array.from({ length: rows }, (_, state) =>
    svg(
      "g",
      { transform: `translate(${corner(state)})`, class: "cell" },
      cell(board, frame, state),
    ),
  );
  const box = `-2 -2 ${columns * SIZE + 4} ${(rows / columns) * SIZE + 4}`;
  const trail = board.follows && frame.move ? move(frame.move, corner) : [];
  const shape = columns > WIDE ? "grid wide" : "grid";
  return svg(
    "svg",
    { viewBox: box, class: shape, role: "group", "aria-label": title },
    cells,
    trail,
  );
}

function cell(board, { numbers, changed }, state) {
  const square = (look) => svg("rect", { x: 1, y: 1, width: 46, height: 46, rx: 4, ...look });
  const text = (x, y, kind, words) => svg("text", { x, y, class: kind }, words);
  const tile = board.tiles[state];
  if (tile) return [square({ class: "tile" }), text(24, 24, "word", tile)];

  const first = board.at + state * board.actions.length;
  const row = numbers.slice(first, first + board.actions.length);
  const ways = [...board.actions].map((action) => WAYS[action] ?? [0, 0]);
  const top = row.includes(null) ? null : Math.max(...row);
  const value = board.cells === undefined ? top : numbers[board.cells + state];
  const entries = row.map((entry, action) => `${board.actions[action]} ${brief(entry)}`);
  const parts = [
    svg("title", {}, `State ${state}: ${entries.join(", ")}`),
    square({ style: tint(value, board.scale) }),
    text(4, 7, "number", state),
  ];
  if (board.counts !== undefined) {
    const counts = ways.map(([x, y], n) => text(24 + 12 * x, 25 + 13 * y, "count", brief(row[n])));
    return [...parts, ...counts];
  }
  const arrows = highest(row).map((action) => {
    const turn = (Math.atan2(ways[action][1], ways[action][0]) * 180) / Math.PI;
    return svg("path", {
      d: "M46.5 24l-6-5.5v11z",
      transform: `rotate(${turn} 24 24)`,
      class: "best",
    });
  });
  const isChanged = board.follows && row.some((_, action) => changed.has(first + action));
  const isWide = board.columns > WIDE;
  const shown = brief(isWide && Math.abs(value) >= 1 ? Math.round(value) : value);
  const label = text(24, 24, isChanged ? "value changed" : "value", shown);
  if (shown.length >= (isWide ? 3 : 5)) {
    label.setAttribute("textLength", BETWEEN_ARROWS);
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return [...parts, ...arrows, label];
}

/** A dashed frame where the agent was, and a solid one with a dot where it is. */
function move({ from, to }, corner) {
  const frame = (state, kind) => {
    const [x, y] = corner(state);
    return svg("rect", { x, y, width: SIZE, height: SIZE, rx: 5, class: kind });
  };
  const [x, y] = corner(to);
  const agent = svg("circle", { cx: x + 39, cy: y + 9, r: 5.5, class: "agent" });
  return [frame(from, "from"), frame(to, "to"), agent];
}
