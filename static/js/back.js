// ‹ leads to the page that one came from, as it was left. Each tab keeps its own trail of pages.
// The browser's history would not do: it also holds forms that were sent, and every filter tried.

import { hit } from "./fill.js";
// Its listener must come first, since it holds a form back until the server has answered.
import "./leaving.js";
import { Store } from "./storage.js";

const LONGEST = 20;
const thisTab = new Store(() => sessionStorage);

function here() {
  const { table } = document.body.dataset;
  const query = new URLSearchParams(location.search);
  // These ask a game's page to do something once.
  for (const name of ["here", "blank"]) query.delete(name);
  // A path with an id in it names its table already.
  if (table && !/\d/.test(location.pathname)) query.set("table", table);
  query.sort();
  return [location.pathname, String(query)].filter(Boolean).join("?");
}

/** @returns {string[]} */
function pagesBefore() {
  if (location.pathname === "/" || !document.referrer.startsWith(`${location.origin}/`)) return [];
  /** @type {string[]} */
  const trail = thisTab.get("commit trail") ?? [];
  if (trail.includes(here())) return trail.slice(0, trail.indexOf(here()));
  const isSamePage = trail[trail.length - 1]?.split("?")[0] === location.pathname;
  return isSamePage ? trail.slice(0, -1) : trail;
}

const before = pagesBefore();
/** The next page's trail, if this page is not to be on it. @type {string[] | null} */
let without = null;

addEventListener(
  "click",
  (event) => {
    const back = hit(event, "a.back");
    without = back ? before.slice(0, -1) : null;
    if (before.length) back?.setAttribute("href", before[before.length - 1]);
  },
  true,
);

// A form that was sent is done with. After a deletion, the pages before it may be gone too.
addEventListener("submit", ({ target, defaultPrevented }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  if (defaultPrevented || form.method !== "post") return;
  without = /\/(delete|erase)\/$/.test(form.getAttribute("action") ?? "") ? [] : before;
});

addEventListener("pagehide", () => {
  thisTab.set("commit trail", without ?? [...before, here()].slice(-LONGEST));
  without = null;
});
