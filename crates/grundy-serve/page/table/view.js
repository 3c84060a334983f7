// The table of a game, and the cell that is selected in it.

import { forgetOnChange, get, link, set } from "../address.js";
import { byId, counted, legendKey, make, showError } from "../dom.js";
import { loadGame, markLine } from "../rules.js";
import { Line } from "../server.js";
import { axesOf, filterOf, showAxes } from "./axes.js";
import { showHeatmap } from "./heatmap.js";
import { showLaw } from "./law.js";
import { Palette } from "./palette.js";
import { Sheet } from "./sheet.js";

const MOVES_LISTED = 8;
const NOT_FLAT = {
  text: "a picture shows one or two coordinates",
  help: "give each of the others one value",
};
const [tableLine, cellLine] = [new Line(byId("frame")), new Line()];
/** The last that was made, since a palette of a million values takes a moment.
 * @type {{ levels: object, outcomes: boolean, isDark: boolean, palette: Palette } | undefined} */
let kept;

export async function showTable() {
  const game = await loadGame();
  if (!game) {
    tableLine.abandon();
    cellLine.abandon();
    showLaw(null);
    return showNothing(null);
  }
  showAxes(game);
  const axes = axesOf(game);
  const region = { game: game.named, ranges: axes.map((axis) => axis.range), filter: filterOf(game) };
  showLaw(region);
  const { answer: table, error } = await tableLine.ask("table", region);
  if (error) return showNothing(error);

  const sheet = new Sheet(table, axes, Math.floor(Number(get("fold"))) || 0);
  if (!sheet.isFlat) return showNothing(NOT_FLAT);
  showError(byId("table-error"), null);
  byId("table-wait").hidden = true;
  byId("heatmap").classList.remove("stale");
  showFold(sheet);
  await showCell(game, sheet, paletteOf(sheet));
}

/** @param {Sheet} sheet */
function paletteOf(sheet) {
  const [outcomes, isDark] = [get("show") === "outcomes", document.documentElement.dataset.theme === "dark"];
  if (kept?.levels !== sheet.levels || kept.outcomes !== outcomes || kept.isDark !== isDark) {
    kept = { levels: sheet.levels, outcomes, isDark, palette: new Palette(sheet, outcomes, isDark) };
  }
  return kept.palette;
}

/** @param {import("../server.js").Failure | null} error */
function showNothing(error) {
  showError(byId("table-error"), error);
  if (error) markLine(error);
  byId("table-wait").hidden = !!error;
  byId("heatmap").classList.add("stale");
  byId("legend").replaceChildren();
  byId("cell").replaceChildren();
}

/** @param {Sheet} sheet */
function showFold(sheet) {
  byId("folding").hidden = !sheet.isFolded;
  for (const control of [byId("fold"), byId("fold-slider")]) {
    if (document.activeElement !== control) control.value = sheet.cols;
  }
  byId("period").textContent = sheet.period ? `Period ${sheet.period}, proved` : "";
}

/** @param {import("../rules.js").Game} game @param {Sheet} sheet @param {Palette} palette */
async function showCell(game, sheet, palette) {
  const [position, panel] = [get("cell"), byId("cell")];
  const selected = sheet.placeOf(position);
  const level = selected && sheet.levelAt(selected);

  const keys = [
    ...palette.keys,
    level && legendKey("option", "an option"),
    level && legendKey("target", "a winning move"),
  ];
  byId("legend").replaceChildren(...keys.filter(Boolean));
  showHeatmap({ sheet, palette, marks: { selected, options: [], targets: [] } });
  if (!level) {
    cellLine.abandon();
    const words = selected
      ? `${position} is left out.`
      : "Select a cell to see its moves. Drag to pan, and scroll or pinch to zoom.";
    return panel.replaceChildren(make("p", { className: "note" }, words));
  }
  const winner = { first: "the first player wins", second: "the second player wins", draw: "a draw" }[
    level[1]
  ];
  const worth =
    sheet.holds === "outcomes" ? "" : `${sheet.holds === "scores" ? "score" : "value"} ${level[0]}; `;
  const play = make(
    "a",
    { href: link({ view: "play", board: "sum", start: position, moves: null }) },
    "Play from here",
  );
  panel.replaceChildren(make("p", {}, make("b", {}, position), `: ${worth}${winner}. `, play));

  const { answer, error } = await cellLine.ask("cell", { game: game.named, position });
  const words = error
    ? `Its moves are not known: ${error.text}.`
    : movesInWords(answer, sheet.holds === "scores" ? "best move" : "winning move");
  panel.replaceChildren(panel.firstChild, make("p", { className: "note" }, words));
  const places = (/** @type {string[]} */ positions = []) =>
    positions.map((it) => sheet.placeOf(it)).filter((it) => it !== null);
  showHeatmap({
    sheet,
    palette,
    marks: { selected, options: places(answer?.reached), targets: places(answer?.targets) },
  });
}

/** @param {{ options: number, winning: string[], truncated: boolean[] }} cell @param {string} noun */
function movesInWords({ options, winning, truncated }, noun) {
  const listed = [
    ...winning.slice(0, MOVES_LISTED).map((move) => move.replaceAll(" ", "\u00a0")),
    ...(winning.length > MOVES_LISTED ? ["…"] : []),
  ].join("  ·  ");
  const wins = `${truncated[1] ? "at least " : ""}${counted(winning.length, noun)}${listed && `, to ${listed}`}`;
  return options
    ? `${truncated[0] ? "More than " : ""}${counted(options, "option")}; ${wins}`
    : "There is no move.";
}

for (const control of [byId("fold"), byId("fold-slider")])
  control.oninput = () => set({ fold: control.value || null });
forgetOnChange(["fold", "roles"], ["camera"]);
forgetOnChange(["goal", "where", "ranges", "roles"], ["law"]);
