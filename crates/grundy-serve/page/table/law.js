// The law of a table, and its code.

import { get, set } from "../address.js";
import { byId, make, showError } from "../dom.js";
import { Line } from "../server.js";

const LANGUAGES = { cpp: "C++", python: "Python", rust: "Rust" };
const [card, title, body, line] = [byId("law"), byId("law-title"), byId("law-body"), new Line()];
/** @type {import("../server.js").Reply | null} */
let shown = null;

/** @param {{ game: object, ranges: string[], filter: string | null } | null} region */
export async function showLaw(region) {
  card.hidden = !region || !get("law");
  if (!region || card.hidden) return line.abandon();
  const outcome = get("law") === "outcomes";
  // A law is about all that lies beyond the table too.
  const ranges = region.ranges.map((range) => range.replace(/\.\..*/, ".."));
  const asked = line.ask("guess", { ...region, ranges, outcome });
  if (!(await Promise.race([asked, null]))) {
    shown = null;
    title.textContent = `Looking for a law of ${outcome ? "who wins" : "the values"}…`;
    body.replaceChildren(make("p", { className: "note" }, "This may take ten seconds."));
  }
  const reply = await asked;
  if (reply !== shown) describe(reply, outcome);
  shown = reply;
  if (reply.answer?.law) {
    const language = Object.hasOwn(LANGUAGES, get("language")) ? get("language") : "cpp";
    byId("law-code").textContent = reply.answer.code[language];
    body.querySelector(`[value="${language}"]`).checked = true;
    byId("copy").textContent = "Copy";
  }
}

/** @param {import("../server.js").Reply} reply @param {boolean} outcome */
function describe({ answer, error }, outcome) {
  /** @type {Record<string, string>} */
  const titles = { proved: "Proved", conjectured: "Conjectured" };
  title.textContent = titles[answer?.status] ?? "No law found";
  if (error) {
    body.replaceChildren(make("p", { className: "error" }));
    return showError(body.firstChild, error);
  }
  const note = (/** @type {string} */ text) =>
    make("p", { className: "note" }, text.replace("; --timeout gives it more", ""));
  if (!answer.law) {
    body.replaceChildren(note(answer.report));
    const offer = make("button", { onclick: () => set({ law: "outcomes", show: "outcomes" }) }, "Show it");
    if (answer.has_outcome_law && !outcome)
      body.append(make("div", { className: "row" }, "Who wins does seem to have a law.", offer));
    return;
  }
  const [domain, , ...evidence] = answer.report.split("\n\n");
  const languages = Object.entries(LANGUAGES).map(([value, name]) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: "language", value, onchange: () => set({ language: value }) }),
      name,
    ),
  );
  body.replaceChildren(
    make("pre", { className: "formula" }, `${domain}\n${answer.law}`),
    note(evidence.join(" ")),
    make(
      "div",
      { className: "row" },
      make("div", { className: "choice", role: "radiogroup", "aria-label": "Language" }, ...languages),
      make("button", { id: "copy", onclick: copy }),
      make(
        "details",
        {},
        make("summary", {}, "The code"),
        make("pre", { id: "law-code", tabIndex: 0, role: "region", "aria-label": "The code of the law" }),
      ),
    ),
  );
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("law-code").textContent);
    byId("copy").textContent = "Copied";
  } catch {
    body.querySelector("details").open = true;
    getSelection()?.selectAllChildren(byId("law-code"));
    byId("copy").textContent = "Selected: now copy it";
  }
}

byId("find-law").onclick = () => set({ law: get("show") });
byId("law-close").onclick = () => {
  set({ law: null });
  byId("find-law").focus();
};
