// Lights Out. The address keeps the level, a line of digits for each row, and the presses made on it.

import { forgetOnChange, get, getList, getNumber, has, set } from "./address.js";
import { byId, counted, list, showError } from "./dom.js";
import { Grid } from "./grid.js";
import { Line } from "./server.js";

const FIRST_LEVEL = ["00101", "01101", "01101", "10111", "10000"];

/** Whether a press reaches a cell so many rows and columns away.
 * @type {Record<string, (rows: number, cols: number) => boolean>} */
const STENCILS = {
  cross: (rows, cols) => rows + cols <= 1,
  diagonal: (rows, cols) => rows === cols && rows <= 1,
  square: (rows, cols) => rows <= 1 && cols <= 1,
  "row-column": (rows, cols) => rows === 0 || cols === 0,
};

const grid = new Grid("The lights");
const [line, levels] = [new Line(byId("lights-verdict")), new Line(byId("lights"))];
const size = () => [getNumber("light-rows"), getNumber("light-cols")];
const variant = () => ({
  modulus: getNumber("states"),
  torus: !!get("torus"),
  stencil: Object.hasOwn(STENCILS, get("stencil")) ? get("stencil") : "cross",
});

/** The lights after the presses. */
function lights() {
  const [[rows, cols], { modulus, torus, stencil }] = [size(), variant()];
  const level = has("level") ? getList("level") : FIRST_LEVEL;
  const presses = getList("presses").map((press) => press.split(",").map(Number));
  /** @param {number} offset @param {number} side */
  const apart = (offset, side) => Math.min(Math.abs(offset), torus ? side - Math.abs(offset) : Infinity);
  /** @param {number} row @param {number} col */
  const state = (row, col) => {
    const reaching = presses.filter(([r, c]) =>
      STENCILS[stencil](apart(r - row, rows), apart(c - col, cols)),
    );
    return ((Number(level[row]?.[col]) || 0) + reaching.length) % modulus;
  };
  return list(rows, (row) => list(cols, (col) => state(row, col)));
}

/** @param {number[][]} rows @param {string[] | undefined} presses @param {string[] | undefined} weights */
function draw(rows, presses, weights) {
  const hasDigits = getNumber("states") > 2;
  grid.show(rows.length, rows[0].length, (row, col) => {
    const [state, times, weight] = [rows, presses, weights].map((board) => Number(board?.[row][col] ?? 0));
    return {
      classes: [state ? "lit" : "dark", times > 0 && "press", weight > 0 && "weight"],
      label: `${state ? `lit${hasDigits ? ` at ${state}` : ""}` : "dark"}${times ? ", press it" : ""}${weight ? ", marked" : ""}`,
      text: hasDigits && state && !times ? `${state}` : "",
      mark: hasDigits ? `${times || weight}` : "",
    };
  });
}

export async function showLights() {
  const [rows, made] = [lights(), getList("presses").length];

  draw(rows, undefined, undefined);
  byId("unpress").disabled = byId("relight").disabled = !made;
  const { answer, error } = await line.ask("lights", { variant: variant(), rows });
  showError(byId("lights-error"), error ?? null);
  byId("lights-verdict").textContent = error ? "" : verdict(answer, made);
  byId("lights-reason").textContent = error ? "" : reason(answer);
  draw(rows, get("reveal") ? (answer?.presses ?? undefined) : undefined, answer?.reason?.weights);
}

/** @param {{ solvable: boolean, count: number, fewest: boolean }} answer @param {number} made */
function verdict({ solvable, count, fewest }, made) {
  const presses = (/** @type {number} */ number) => counted(number, "press", "presses");
  if (!solvable) return "No solution";
  if (!count) return made ? `Solved in ${presses(made)}` : "All dark. Draw a level, or make a new one.";
  const doubt = fewest ? "" : ", perhaps fewer";
  return made
    ? `${presses(made)} made, ${count} to go${doubt}`
    : `Solvable in ${presses(count)}${doubt || ", and no fewer"}`;
}

/** @param {{ reason?: { sum: number } }} answer */
function reason({ reason }) {
  const modulus = getNumber("states");
  if (!reason) return "";
  if (modulus === 2)
    return "Every press changes an even number of the marked lights, but an odd number of them are lit.";
  return `No press changes the sum of each marked light times its weight. Modulo ${modulus} it is ${reason.sum}, not 0.`;
}

/** @param {number} row @param {number} col */
grid.onPress = (row, col) => {
  if (get("hand") !== "draw") return set({ presses: [...getList("presses"), `${row},${col}`] });
  const rows = lights();
  rows[row][col] = (rows[row][col] + 1) % getNumber("states");
  set({ level: rows.map((digits) => digits.join("")), presses: null });
};
byId("lights").append(grid.element);
byId("unpress").onclick = () => set({ presses: getList("presses").slice(0, -1) });
byId("relight").onclick = () => set({ presses: null });
byId("darken").onclick = () => set({ level: "0", presses: null, hand: "draw" });
byId("generate").onclick = async () => {
  const [presses, seed] = [getNumber("needs"), Math.floor(Math.random() * 2 ** 32)];
  const { answer, error } = await levels.ask("level", { variant: variant(), size: size(), presses, seed });
  if (error) return showError(byId("lights-error"), error);
  if (answer.count < presses) {
    return showError(byId("lights-error"), {
      text: "no level that hard was found",
      help: `ask for ${answer.count} presses or fewer`,
    });
  }
  set({ level: answer.board, presses: null, hand: "press" });
};
forgetOnChange(["light-rows", "light-cols", "states", "stencil", "torus"], ["presses"]);
