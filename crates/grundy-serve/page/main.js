// Shows the view that the address names.

import { get, link, onChange, refresh, set } from "./address.js";
import { showBlocking } from "./blocking.js";
import { byId } from "./dom.js";
import { showLights } from "./lights.js";
import { boardName, showPlay } from "./play/view.js";
import { abandonAll } from "./server.js";
import { showTable } from "./table/view.js";

const VIEWS = new Map([
  ["table", showTable],
  ["play", showPlay],
  ["lights", showLights],
  ["blocking", showBlocking],
]);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const all = (/** @type {string} */ selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
let shown = "";

function show() {
  const view = VIEWS.has(get("view")) ? get("view") : "table";
  const places = view === "play" ? [view, boardName()] : [view];
  if (places.join() !== shown) abandonAll();
  shown = places.join();
  document.documentElement.dataset.theme = get("theme") || (systemIsDark.matches ? "dark" : "light");
  for (const section of all("[data-in]")) {
    section.hidden = !section.dataset.in?.split(" ").some((place) => places.includes(place));
  }
  for (const tab of all("nav a")) {
    tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · grundy`;
  }
  VIEWS.get(view)?.();
}

for (const tab of all("nav a")) {
  for (const event of ["pointerdown", "focus", "click"]) {
    tab.addEventListener(event, () => tab.setAttribute("href", link({ view: tab.dataset.view ?? "" })));
  }
}
byId("theme").onclick = () =>
  set({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
systemIsDark.onchange = refresh;
onChange(show);
refresh();
