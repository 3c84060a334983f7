// A game against perfect play. The address keeps the moves, and a board says what they lead to.

import { forgetOnChange, get, getList, set } from "../address.js";
import { byId, make, showError } from "../dom.js";
import { markLine } from "../rules.js";
import { Line } from "../server.js";
import { nails } from "./nails.js";
import { rectoggle } from "./rectoggle.js";
import { sum } from "./sum.js";
import { zillionim } from "./zillionim.js";

/**
 * @typedef {object} Turn
 * @property {"first" | "second" | "draw"} winner Under best play, where `first` is the player to move.
 * @property {string | null} best The move of perfect play, unless the game is over.
 * @property {string[]} log The moves so far, in words.
 * @property {(move: string) => string} describe
 * @property {string | null} [lead] The points of the player to move, less the other's.
 * @property {(hand: Hand) => Node[]} draw
 */
/** What a board may do and should show. @typedef {{ play: ((move: string) => void) | null, hint: string | null, isYours: (index: number) => boolean }} Hand */
/**
 * @typedef {object} Board
 * @property {string} [typed] The label of the field for typed moves, if it has one.
 * @property {string} [advice] How to move.
 * @property {(moves: string[], line: Line) => Promise<{ turn?: Turn, error?: import("../server.js").Failure }>} replay
 */

/** @type {Map<string, Board>} */
const BOARDS = new Map(Object.entries({ sum, rectoggle, nails, zillionim }));
/** grundy waits this long, so that your move can be seen. */
const THINKING = 450;
const [stage, line] = [byId("board"), new Line(byId("board"))];
/** Counts the calls, so that one that has been overtaken does nothing. */
let latest = 0;

export const boardName = () => (BOARDS.has(get("board")) ? get("board") : "sum");
const board = () => BOARDS.get(boardName()) ?? sum;

/** Whether the move with this index is yours. @param {number} index */
const isYours = (index) => index % 2 === (get("second") ? 1 : 0);

export async function showPlay() {
  const [moves, call] = [getList("moves"), ++latest];
  const { turn, error } = await board().replay(moves, line);
  if (call !== latest) return;
  showError(byId("play-error"), error ?? null);
  if (error) markLine(error);
  const yours = isYours(moves.length);
  const mayMove = yours && !!turn?.best;
  const hint = mayMove && get("hint") ? turn.best : null;
  const hadFocus = stage.contains(document.activeElement);
  const nodes = turn?.draw({ play: mayMove ? play : null, hint, isYours }) ?? [];
  if (nodes.length !== stage.childNodes.length || nodes.some((node, at) => node !== stage.childNodes[at])) {
    stage.replaceChildren(...nodes);
    if (hadFocus) stage.focus();
  }
  byId("turn").textContent = turn ? status(turn, yours) : "";
  byId("advice").textContent = turn && hint ? advice(turn, hint) : (turn && board().advice) || "";
  byId("typed").hidden = !turn?.best || !board().typed;
  byId("typed-label").textContent = board().typed;
  byId("hint").disabled = !turn?.best;
  byId("undo").disabled = !moves.some((_, index) => isYours(index));
  byId("restart").disabled = !moves.length;
  const entries = turn?.log.map((words, index) =>
    make("li", {}, make("b", {}, isYours(index) ? "You" : "grundy"), words),
  );
  byId("log").replaceChildren(...(entries ?? []).reverse());

  if (!yours && turn?.best) {
    const reply = [...moves, turn.best];
    setTimeout(() => call === latest && get("view") === "play" && set({ moves: reply }), THINKING);
  }
}

/** @param {Turn} turn @param {boolean} yours */
function status({ winner, best, lead }, yours) {
  const points = lead ? ` Your points less grundy's: ${yours ? lead : -BigInt(lead)}.` : "";
  if (best) return (yours ? "Your move." : "grundy is moving…") + points;
  const result =
    winner === "draw" ? "It is a draw" : (winner === "first") === yours ? "You win" : "grundy wins";
  return `${yours ? "You have" : "grundy has"} no move. ${result}.${points}`;
}

/** @param {Turn} turn @param {string} hint */
function advice({ winner, describe }, hint) {
  const words = {
    first: "This wins",
    draw: "No move wins, but this draws",
    second: "Every move loses against perfect play. You could try",
  };
  return `${words[winner]}: ${describe(hint)}`;
}

/** A move that is not legal leaves the game as it is. @param {string} move */
async function play(move) {
  const [moves, call] = [getList("moves"), ++latest];
  if (!isYours(moves.length)) return showPlay();
  const { error } = await board().replay([...moves, move], line);
  if (call !== latest) return;
  if (error) return showError(byId("play-error"), error);
  byId("move").value = "";
  set({ moves: [...moves, move] });
}

byId("typed").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  if (byId("move").value.trim()) play(byId("move").value.trim());
};
byId("hint").onclick = () => set({ hint: 1 });
byId("restart").onclick = () => set({ moves: null });
byId("undo").onclick = () => {
  const moves = getList("moves");
  set({
    moves: moves.slice(
      0,
      moves.findLastIndex((_, index) => isYours(index)),
    ),
  });
};
const SETTINGS =
  "board second goal start toggle-rows toggle-cols toggle-lit tallest widest sides coins take".split(" ");
forgetOnChange(SETTINGS, ["moves"]);
forgetOnChange([...SETTINGS, "moves", "game", "rules"], ["hint"]);
