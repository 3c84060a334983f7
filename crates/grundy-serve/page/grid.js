// A grid of buttons that takes one stop of the Tab key, and moves by the arrows.

import { clamp, list, make } from "./dom.js";

/** @typedef {{ classes: (string | false | undefined)[], label: string, text?: string, mark?: string }} Look */

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  /** @type {(row: number, col: number) => void} */
  onPress = () => {};
  /** The pointer or the focus has come to a cell. @type {(row: number, col: number) => void} */
  onVisit = () => {};
  /** If set, the pointer presses on its way down, and this hears of each cell that it is dragged to.
   * @type {((row: number, col: number) => void) | null} */
  onDrag = null;

  /** @param {string} label */
  constructor(label) {
    /** @type {HTMLElement} */
    this.element = make("div", { className: "grid", role: "grid", "aria-label": label });
  }

  /** @param {number} rows @param {number} cols @param {(row: number, col: number) => Look} look */
  show(rows, cols, look) {
    if (rows !== this.#cells.length || cols !== this.#cells[0]?.length) this.#build(rows, cols);
    this.element.classList.toggle("painted", !!this.onDrag);
    for (const [row, line] of this.#cells.entries()) {
      for (const [col, cell] of line.entries()) {
        const { classes, label, text = "", mark = "" } = look(row, col);
        cell.className = classes.filter(Boolean).join(" ");
        cell.ariaLabel = `${row},${col}: ${label}`;
        cell.dataset.mark = mark;
        if (cell.textContent !== text) cell.textContent = text;
      }
    }
  }

  /** @param {number} rows @param {number} cols */
  #build(rows, cols) {
    this.#cells = list(rows, (row) => list(cols, (col) => this.#cell(row, col)));
    this.#cells[0][0].tabIndex = 0;
    this.element.replaceChildren(...this.#cells.map((line) => make("div", { role: "row" }, ...line)));
    const gap = Math.max(rows, cols) > 16 ? "1px" : "4px";
    for (const [name, value] of Object.entries({ rows, cols, gap }))
      this.element.style.setProperty(`--${name}`, `${value}`);
  }

  /** @param {number} row @param {number} col */
  #cell(row, col) {
    /** @type {HTMLButtonElement} */
    const cell = make("button", { role: "gridcell", tabIndex: -1 });
    // A click that comes from the keyboard has a count of 0.
    cell.onclick = (event) => (!this.onDrag || event.detail === 0) && this.onPress(row, col);
    cell.onpointerdown = (event) => {
      if (!this.onDrag || event.button !== 0) return;
      cell.releasePointerCapture(event.pointerId);
      this.onPress(row, col);
    };
    cell.onpointerenter = (event) =>
      this.onDrag && event.buttons === 1 ? this.onDrag(row, col) : this.onVisit(row, col);
    cell.onfocus = () => {
      this.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      cell.tabIndex = 0;
      this.onVisit(row, col);
    };
    cell.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const line = this.#cells[clamp(row + step[0], 0, this.#cells.length - 1)];
      line[clamp(col + step[1], 0, line.length - 1)].focus();
    };
    return cell;
  }
}
