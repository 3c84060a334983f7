// The board of any game: each part of the sum, with its moves.

import { get } from "../address.js";
import { byId, list, make } from "../dom.js";
import { loadGame } from "../rules.js";

const MOST_STONES = 60;

/** @param {string} move */
const describe = (move) => move.replace(" -> ", " → ");

/** A position that most games allow. @param {import("../rules.js").Game} game */
function usualStart({ named, coordinates, variadic, condition }) {
  const count = coordinates.length + (variadic ? 2 : 0);
  if (count === 1) return ["loopy", "score"].includes(named.goal) ? "12" : "7 + 10 + 12";
  const rising = count === 2 ? [9, 12] : list(count, (index) => 3 + 2 * index);
  return (!condition || condition.startsWith(`${coordinates[0]} <`) ? rising : rising.reverse()).join();
}

/** @param {{ position: string, moves: string[], has_more: boolean }} part @param {import("./view.js").Hand} hand */
function card({ position, moves, has_more }, { play, hint }) {
  const offered = hint?.startsWith(`${position} -> `) && !moves.includes(hint) ? [hint, ...moves] : moves;
  /** @param {string} move */
  const button = (move) =>
    make(
      "button",
      {
        className: move === hint ? "hinted" : "",
        disabled: !play,
        "aria-label": describe(move),
        onclick: () => play?.(move),
      },
      move.slice(`${position} -> `.length),
    );
  const heaps = /^\d+(,\d+){0,5}$/.test(position) ? position.split(",").map(Number) : [];
  const stones = (/** @type {number} */ heap) =>
    make("div", { className: "stones", "aria-hidden": true }, ...list(heap, () => make("i")));
  return make(
    "div",
    { className: "card" },
    make("h3", {}, position),
    ...(heaps.every((heap) => heap <= MOST_STONES) ? heaps.map(stones) : []),
    make(
      "div",
      { className: "options" },
      make("span", { className: "note" }, offered.length || has_more ? "Move to" : "No move"),
      ...offered.map(button),
      has_more && make("span", { className: "note" }, "or more: type the move"),
    ),
  );
}

/** @type {import("./view.js").Board} */
export const sum = {
  typed: "Or type a move",
  async replay(moves, line) {
    const game = await loadGame();
    if (!game) return {};
    byId("start").placeholder = usualStart(game);
    const start = get("start").trim() || usualStart(game);
    const { answer, error } = await line.ask("play", { game: game.named, start, moves });
    if (error) return { error };
    byId("move").placeholder = answer.parts[0]?.moves[0] ?? "";
    /** @param {import("./view.js").Hand} hand */
    const draw = (hand) => [
      make("div", { className: "parts" }, ...answer.parts.map((/** @type {any} */ part) => card(part, hand))),
    ];
    return { turn: { ...answer, log: answer.log.map(describe), describe, draw } };
  },
};
