// A text area with line numbers, a mark on the line of an error, and Python's indentation.

import { byId, make } from "./dom.js";

const INDENT = "    ";
/** @type {HTMLTextAreaElement} */
const area = byId("rules");
const numbers = byId("numbers");
/** Tab moves the focus as usual until something is typed, and again after Esc. */
let isTyping = false;

/** @param {string} text @param {number | null | undefined} wrongLine */
export function showText(text, wrongLine) {
  if (area.value !== text) area.value = text;
  const count = area.value.split("\n").length;
  if (numbers.childElementCount !== count) {
    numbers.replaceChildren();
    for (let line = 1; line <= count; line++) numbers.append(make("div", {}, `${line}`.padStart(3)));
  }
  numbers.querySelector(".wrong")?.classList.remove("wrong");
  if (wrongLine) numbers.children[Math.min(wrongLine, count) - 1].classList.add("wrong");
  area.ariaInvalid = `${!!wrongLine}`;
  numbers.scrollTop = area.scrollTop;
}

/** @param {(text: string) => void} listener */
export function onEdit(listener) {
  area.oninput = () => {
    isTyping = true;
    listener(area.value);
  };
}

/** Unlike setting the value, this keeps the history for undo. @param {string} text */
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

area.onscroll = () => (numbers.scrollTop = area.scrollTop);
area.onblur = () => (isTyping = false);
area.onkeydown = (event) => {
  if (event.key === "Escape") isTyping = false;
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.isComposing) return;
  const caret = area.selectionStart;
  const before = area.value.slice(0, caret).split("\n").at(-1) ?? "";
  if (event.key === "Enter") {
    type(`\n${before.match(/^\s*/)}${/:\s*$/.test(before) ? INDENT : ""}`);
  } else if (event.key === "Tab" && isTyping && caret === area.selectionEnd) {
    type(INDENT);
  } else if (event.key === "Backspace" && caret === area.selectionEnd && /^( {4})+$/.test(before)) {
    area.selectionStart -= INDENT.length;
    type("");
  } else {
    return;
  }
  event.preventDefault();
};
