// Which coordinates run along the rows and the columns, their ranges, and the slice through the others.

import { get, getList, set } from "../address.js";
import { byId, clamp, list, make } from "../dom.js";

/** @typedef {{ name: string, role: string, range: string }} Axis */

const ROLES = { rows: "Rows", cols: "Columns", fixed: "Fixed at" };
const MOST_COORDINATES = 8;
const panel = byId("axes");
let built = "";

/** The axes of the address, with a default for whatever it leaves out. @param {import("../rules.js").Game} game */
export function axesOf({ coordinates, variadic }) {
  const [roles, ranges] = [getList("roles"), getList("ranges")];
  const named = coordinates.slice(0, variadic ? -1 : undefined);
  const count = variadic
    ? clamp(roles.length || named.length + 2, named.length + 1, named.length + MOST_COORDINATES)
    : named.length;
  const last = count === 1 ? 999 : count === 2 ? 99 : 29;
  return list(count, (index) => {
    const usual = ["cols", "rows"][count - 1 - index] ?? "fixed";
    const role = roles.length === count && Object.hasOwn(ROLES, roles[index]) ? roles[index] : usual;
    const range =
      (ranges.length === count && ranges[index].trim()) || (role === "fixed" ? "20" : `0..${last}`);
    return { name: named[index] ?? `${coordinates.at(-1)}${index - named.length}`, role, range };
  });
}

/** @param {Axis[]} axes */
const save = (axes) =>
  set({ roles: axes.map((axis) => axis.role), ranges: axes.map((axis) => axis.range || " ") });

/** @param {import("../rules.js").Game} game */
export function showAxes(game) {
  const axes = axesOf(game);
  const shape = JSON.stringify([axes.map((axis) => axis.name), game.variadic]);
  if (shape !== built) build(game, axes);
  built = shape;
  axes.forEach(({ role, range }, index) => {
    const [select, text, slider] = ["role", "range", "slider"].map((part) => byId(`${part}-${index}`));
    select.value = role;
    if (document.activeElement !== text) text.value = range;
    slider.hidden = role !== "fixed";
    slider.disabled = !/^\d{1,6}$/.test(range);
    if (document.activeElement !== slider) slider.max = Math.max(40, 2 * Number(range) || 0);
    slider.value = range;
  });
  byId("where").placeholder =
    game.condition || `such as ${axes[0].name} ${axes[1] ? `<= ${axes[1].name}` : "% 2 == 0"}`;
}

/** @param {import("../rules.js").Game} game @param {Axis[]} axes */
function build(game, axes) {
  const now = () => axesOf(game);
  /** @param {Axis} axis @param {number} index */
  const controls = ({ name }, index) => {
    const oninput = (/** @type {any} */ event) =>
      save(now().with(index, { ...now()[index], range: event.target.value }));
    const options = Object.entries(ROLES).map(([value, text]) => make("option", { value }, text));
    const onchange = (/** @type {any} */ event) => save(withRole(now(), index, event.target.value));
    return [
      make("code", {}, name),
      make(
        "select",
        { id: `role-${index}`, "aria-label": `The place of ${name}`, onchange, disabled: axes.length === 1 },
        ...options,
      ),
      make(
        "div",
        { className: "row" },
        make("input", {
          id: `range-${index}`,
          "aria-label": `The values of ${name}`,
          spellcheck: false,
          oninput,
        }),
        make("input", {
          id: `slider-${index}`,
          "aria-label": `Slide ${name}`,
          type: "range",
          min: 0,
          oninput,
        }),
      ),
    ];
  };
  /** @param {string} text @param {number} more */
  const resize = (text, more) =>
    make(
      "button",
      { onclick: () => set({ roles: list(Math.max(1, axes.length + more), () => "-"), ranges: null }) },
      text,
    );
  panel.replaceChildren(make("div", { className: "axis" }, ...axes.flatMap(controls)));
  if (game.variadic)
    panel.append(make("div", { className: "row" }, resize("More coordinates", 1), resize("Fewer", -1)));
}

/** Whichever axis had the role gets the old one in exchange. @param {Axis[]} axes @param {number} index @param {string} role */
function withRole(axes, index, role) {
  const mine = axes[index];
  const other = axes.findIndex((axis) => axis.role === role && axis !== mine);
  if (other >= 0 && role !== "fixed") {
    const swaps = mine.role === "fixed";
    const theirs = axes[other];
    return axes
      .with(other, { ...theirs, role: mine.role, range: swaps ? mine.range : theirs.range })
      .with(index, { ...mine, role, range: swaps ? theirs.range : mine.range });
  }
  return axes.with(index, {
    ...mine,
    role,
    range: role === "fixed" ? "20" : mine.role === "fixed" ? "0..29" : mine.range,
  });
}

/** @param {import("../rules.js").Game} game */
export const filterOf = (game) => get("where").trim() || game.condition || null;
