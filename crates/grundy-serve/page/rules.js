// The game that the table and play are about: a built-in one, a code, or rules that were typed.

import { get, has, set } from "./address.js";
import { byId, make, showError } from "./dom.js";
import { onEdit, showText } from "./editor.js";
import { Line } from "./server.js";

/**
 * @typedef {object} Game
 * @property {{ name?: string, rules?: string, goal: string }} named What the server calls it.
 * @property {string[]} coordinates
 * @property {boolean} variadic
 * @property {string} condition What `moves` asserts first of its position, if anything.
 */

const FIRST_GAME = "wythoff";
const OWN = "";
const [picker, code, line] = [byId("game"), byId("code"), new Line()];
const catalogue = new Line();
/** How many coordinates the game had when it last loaded. @type {string | undefined} */
let signature;
let wasEdited = false;

/** @param {string} rules */
const conditionOf = (rules) =>
  rules.match(/^def moves\(.*\n\s+assert ([^#\n"']+?)(, *["'].*| *#.*)?$/m)?.[1] ?? "";

/** Ranges and positions are about the coordinates of one game. */
const FRESH = {
  ranges: null,
  roles: null,
  where: null,
  fold: null,
  camera: null,
  cell: null,
  start: null,
  moves: null,
};

/** @param {string} name */
const choose = (name) => set({ ...FRESH, game: name || null, rules: null, law: null });

async function showChoice() {
  const name = has("rules") ? OWN : get("game") || FIRST_GAME;
  const { answer: games = [] } = await catalogue.ask("games", {});
  if (!picker.length) {
    picker.add(make("option", { value: OWN }, "Your own"));
    for (const game of games)
      picker.add(make("option", { value: game.name, title: game.summary }, game.name));
  }
  const isListed = [...picker.options].some((option) => option.value === name);
  picker.value = isListed ? name : OWN;
  if (document.activeElement !== code) code.value = isListed ? "" : name;
}

/** Shows the game of the address, and gives it if it has no error. @returns {Promise<Game | null>} */
export async function loadGame() {
  showChoice();
  const goal = get("goal");
  const named = has("rules") ? { rules: get("rules"), goal } : { name: get("game") || FIRST_GAME, goal };
  if (named.rules !== undefined) showText(named.rules, null);
  const { answer, error } = await line.ask("load", named);
  const text = named.rules ?? answer?.builtin?.rules ?? "";
  showText(text, error?.line);
  byId("summary").textContent = answer?.builtin?.summary ?? "";
  showError(byId("rules-error"), error ?? null);
  if (error) return null;
  const [before, now] = [signature, `${answer.coordinates.length} ${answer.variadic}`];
  signature = now;
  if (wasEdited && before !== undefined && before !== now) set(FRESH);
  wasEdited = false;
  return { named, coordinates: answer.coordinates, variadic: answer.variadic, condition: conditionOf(text) };
}

/** An error that a request met in the typed rules goes to its line too. @param {import("./server.js").Failure} error */
export function markLine(error) {
  if (has("rules")) showText(get("rules"), error.line);
}

onEdit((rules) => {
  wasEdited = true;
  set({ rules, game: null, law: null, moves: null });
});
picker.onchange = () =>
  picker.value === OWN ? set({ rules: byId("rules").value, game: null }) : choose(picker.value);
code.oninput = () => choose(code.value.trim());
