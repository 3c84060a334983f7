// Zillionim. A move is the first coin that it takes. Coins are BigInts, since there may be 10^18.

import { get } from "../address.js";
import { byId, legendKey, make } from "../dom.js";

const grouped = (/** @type {bigint} */ number) => number.toLocaleString("en");

/** @param {{ coins: string, take: string, rows: string[][], moves: string[] }} game @param {import("./view.js").Hand} hand */
function draw(game, { play, hint, isYours }) {
  const [coins, take] = [BigInt(game.coins), BigInt(game.take)];
  const rows = game.rows.map((row) => row.map(BigInt));
  /** @param {string} className @param {bigint} first */
  const bar = (className, first, length = take) => {
    const percent = (/** @type {bigint} */ count) => `${(100 * Number(count)) / Number(coins)}%`;
    const element = make("i", { className });
    Object.assign(element.style, { left: percent(first - 1n), width: percent(length) });
    return element;
  };
  /** The legal move that is nearest to being centred on the pointer. @param {MouseEvent} event */
  const aimOf = (event) => {
    const wanted =
      BigInt(Math.round((event.offsetX / strip.clientWidth) * Number(coins) - Number(take) / 2)) + 1n;
    const nearest = rows.map(([first, length]) =>
      wanted < first ? first : wanted > first + length - take ? first + length - take : wanted,
    );
    return nearest.reduce((a, b) => ((a - wanted) ** 2n <= (b - wanted) ** 2n ? a : b));
  };

  const words = rows.map(([first, length]) => `${grouped(first)} to ${grouped(first + length - 1n)}`);
  const strip = make(
    "div",
    {
      className: "strip",
      role: "img",
      "aria-label": `Rows with room for a move: ${words.join("; ") || "none"}`,
    },
    ...rows.map(([first, length]) => bar("coins", first, length)),
    ...game.moves.map((coin, index) => bar(isYours(index) ? "yours" : "theirs", BigInt(coin))),
    hint && bar("hinted", BigInt(hint)),
  );
  if (play) {
    strip.onpointerleave = () => strip.querySelector(".aim")?.remove();
    strip.onpointermove = (/** @type {MouseEvent} */ event) => {
      strip.onpointerleave();
      strip.append(bar("aim", aimOf(event)));
    };
    strip.onclick = (/** @type {MouseEvent} */ event) => play(`${aimOf(event)}`);
  }
  if (hint) byId("move").value = hint;
  byId("move").placeholder = game.rows[0]?.[0] ?? "";
  const keys = { coins: "room for a move", yours: "you took", theirs: "grundy took", spare: "too short" };
  return [
    strip,
    make("div", { className: "ends note" }, make("span", {}, "1"), make("span", {}, grouped(coins))),
    make(
      "div",
      { className: "legend" },
      ...Object.entries(keys).map(([name, text]) => legendKey(name, text)),
    ),
  ];
}

/** @type {import("./view.js").Board} */
export const zillionim = {
  typed: "First coin to take",
  advice: "Click the row, or type the exact coin.",
  async replay(moves, line) {
    const typed = moves.map((move) => move.replaceAll(",", ""));
    const { answer, error } = await line.ask("zillionim", {
      coins: get("coins"),
      take: get("take"),
      moves: typed,
    });
    if (error) return { error };
    const describe = (/** @type {string} */ coin) =>
      `take ${grouped(BigInt(coin))} to ${grouped(BigInt(coin) + BigInt(answer.take) - 1n)}`;
    return {
      turn: {
        winner: answer.winner,
        best: answer.best,
        log: answer.moves.map(describe),
        describe,
        draw: (hand) => draw(answer, hand),
      },
    };
  },
};
