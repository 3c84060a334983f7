// Blocking. The address keeps a line for each row: `.` is empty, `N` a wall and `A` a checker.

import { get, getList, getNumber, has, set } from "./address.js";
import { byId, counted, list, showError } from "./dom.js";
import { Grid } from "./grid.js";
import { Line } from "./server.js";

const FIRST_BOARD = [
  "..A...N....",
  "......N....",
  "......N....",
  "NN.........",
  "..NN.....N.",
  "........N..",
  ".....N.....",
  ".....N....A",
  ".A.........",
];
/** @type {Record<string, string>} */
const NAMES = { ".": "empty", N: "wall", A: "checker" };

const grid = new Grid("The board");
const line = new Line(byId("block-verdict"));
/** What a drag puts down: the same as its first cell got. */
let brush = ".";

const size = () => [getNumber("block-rows"), getNumber("block-cols")];

/** @param {number} row @param {number} col */
const isOnBorder = (row, col) => [row, col].some((at, axis) => at === 0 || at === size()[axis] - 1);

/** A checker is out of play while a larger board leaves it off the border. @returns {string[][]} */
function pieces() {
  const [kept, [rows, cols]] = [has("pieces") ? getList("pieces") : FIRST_BOARD, size()];
  /** @param {number} row @param {number} col */
  const piece = (row, col) => {
    const sign = kept[row]?.[col];
    return sign === "N" || (sign === "A" && isOnBorder(row, col)) ? sign : ".";
  };
  return list(rows, (row) => list(cols, (col) => piece(row, col)));
}

/** @param {string[][]} rows @param {number[][]} blockers @param {number[][]} touching */
function draw(rows, blockers, touching) {
  const [blocked, marked] = [blockers, touching].map((cells) => new Set(cells.map(String)));
  grid.show(rows.length, rows[0].length, (row, col) => {
    const name = rows[row][col] === "." && blocked.has(`${row},${col}`) ? "blocker" : NAMES[rows[row][col]];
    return { classes: [name, marked.has(`${row},${col}`) && "hinted"], label: name };
  });
}

/** The last blockers stay until the next are known, so that they do not flicker. @type {number[][]} */
let blockers = [];

export async function showBlocking() {
  const rows = pieces();
  draw(rows, blockers, []);
  const hasPair = rows.flat().filter((sign) => sign === "A").length >= 2;
  if (!hasPair) line.abandon();
  const { answer, error } = hasPair ? await line.ask("block", { rows: rows.map((row) => row.join("")) }) : {};
  showError(byId("block-error"), error ?? null);
  byId("block-verdict").textContent = !hasPair
    ? "Place two or more checkers on the border."
    : error
      ? ""
      : verdict(answer);
  blockers = answer?.cells ?? [];
  draw(rows, blockers, answer?.touching ?? []);
}

/** @param {{ possible: boolean, count: number }} answer */
function verdict({ possible, count }) {
  if (!possible) return "Two checkers share a side already";
  return count ? `${counted(count, "blocker")}, and no fewer` : "The walls keep them apart already";
}

/** @param {number} row @param {number} col */
grid.onDrag = (row, col) => {
  if (brush === "A" && !isOnBorder(row, col)) {
    return showError(byId("block-error"), {
      text: "a checker starts on the border",
      help: "choose a cell at the edge",
    });
  }
  const rows = pieces();
  rows[row][col] = brush;
  set({ pieces: rows.map((signs) => signs.join("")) });
};
/** @param {number} row @param {number} col */
grid.onPress = (row, col) => {
  brush = pieces()[row][col] !== "." ? "." : get("piece") === "A" ? "A" : "N";
  grid.onDrag?.(row, col);
};
byId("blocking").append(grid.element);
byId("unblock").onclick = () => set({ pieces: ".", piece: "A" });
