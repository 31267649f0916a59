// Keeps a second tap from taking back a payment that it was not meant for.

import { all } from "./fill.js";
import { Store } from "./storage.js";

const MOVED = `moved ${location.pathname}`;
const SECOND_TAP_MS = 1000;
const thisTab = new Store(() => sessionStorage);

// One that is taken back leaves its list, and another button may then be under the finger.
if (thisTab.get(MOVED)) {
  thisTab.forget(MOVED);
  for (const form of document.forms) form.inert = true;
  setTimeout(() => {
    for (const form of document.forms) form.inert = false;
  }, SECOND_TAP_MS);
}

document.addEventListener("submit", ({ target }) => {
  if (all(document, "form[data-moves]").some((form) => form === target)) thisTab.set(MOVED, true);
});
