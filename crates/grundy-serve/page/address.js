// The state of the page lives in its address, after the #, and nowhere else.
// A control with a `data-key` shows that key, and its initial value is the default.

import { afterPause, clamp } from "./dom.js";

let state = new URLSearchParams(location.hash.slice(1));
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, string[]>} */
const dependents = new Map();
const controls = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-key]")]);
const keyOf = (/** @type {HTMLElement} */ control) => control.dataset.key ?? "";

/** @param {HTMLInputElement} control */
const textOf = (control) => (control.type === "checkbox" ? (control.checked ? "1" : "") : control.value);

const defaults = new Map(
  controls.filter((it) => it.type !== "radio" || it.checked).map((it) => [keyOf(it), textOf(it)]),
);

/** @param {string} key */
export const has = (key) => state.has(key);

/** @param {string} key */
export const get = (key) => state.get(key) ?? defaults.get(key) ?? "";

/** The whole number of a control, within its bounds. @param {string} key */
export function getNumber(key) {
  const control = controls.find((it) => keyOf(it) === key);
  return clamp(Math.floor(Number(get(key))) || 0, Number(control?.min), Number(control?.max));
}

/** @param {string} key */
export const getList = (key) => (get(key) ? get(key).split("\n") : []);

/** A change to any of `keys` forgets `stale`, unless it sets those too. @param {string[]} keys @param {string[]} stale */
export function forgetOnChange(keys, stale) {
  for (const key of keys) dependents.set(key, [...(dependents.get(key) ?? []), ...stale]);
}

/** @typedef {Record<string, string | number | (string | number)[] | null>} Changes */

/** @param {Changes} changes */
function changed(changes) {
  const next = new URLSearchParams(state);
  const texts = Object.entries(changes).map(([key, value]) => {
    const text = Array.isArray(value) ? value.join("\n") || null : value;
    return /** @type {const} */ ([key, text === null || `${text}` === defaults.get(key) ? null : `${text}`]);
  });
  for (const [key, text] of texts) {
    if (text === state.get(key)) continue;
    for (const stale of dependents.get(key) ?? []) next.delete(stale);
  }
  for (const [key, text] of texts) text === null ? next.delete(key) : next.set(key, text);
  return next;
}

/** The address that these changes would lead to. @param {Changes} changes */
export const link = (changes) => `#${changed(changes)}`;

// Browsers limit how often the address may change, so a burst is written at its start and at its end.
let written = { since: 0, count: 0 };
const write = () => history.replaceState(null, "", link({}));
const writeLater = afterPause(150, write);

/** @param {Changes} changes */
export function remember(changes) {
  state = changed(changes);
  if (performance.now() - written.since > 3_000) written = { since: performance.now(), count: 0 };
  if (++written.count <= 15) write();
  else writeLater();
}

/** Remembers the changes, and shows them. @param {Changes} changes */
export function set(changes) {
  remember(changes);
  refresh();
}

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function refresh() {
  for (const control of controls) {
    const value = get(keyOf(control));
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type === "checkbox") control.checked = value !== "";
    else if (control.value !== value) control.value = value;
  }
  for (const listener of listeners) listener();
}

for (const control of controls) {
  control.addEventListener("input", () => set({ [keyOf(control)]: textOf(control) }));
}
addEventListener("hashchange", () => {
  state = new URLSearchParams(location.hash.slice(1));
  refresh();
});
