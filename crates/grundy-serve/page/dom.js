// Making elements. Text only ever enters the page as text nodes.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/**
 * Names with a dash, and `role`, are attributes; the others are properties.
 * @param {string} tag
 * @param {Record<string, any>} [properties]
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {any}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children.filter((child) => !!child).map((child) => /** @type {Node} */ (child)));
  return element;
}

/** An entry of a legend, whose swatch has this class. @param {string} name @param {string} words */
export const legendKey = (name, words) => make("span", {}, make("i", { className: `key ${name}` }), words);

/** @param {HTMLElement} element @param {import("./server.js").Failure | null} failure */
export function showError(element, failure) {
  if (!failure) return element.replaceChildren();
  const text = failure.line ? `Line ${failure.line}: ${failure.text}` : sentence(failure.text);
  element.replaceChildren(make("b", {}, ...withCode(text)), ...withCode(sentence(failure.help)));
}

/** What stands between backticks is code. @param {string} text */
const withCode = (text) =>
  text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));

/** @param {string} text */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @template T @param {number} length @param {(index: number) => T} item */
export const list = (length, item) => Array.from({ length }, (_, index) => item(index));

/** Calls `action` once the calls have paused. @param {number} milliseconds @param {() => void} action */
export function afterPause(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
