// What every page but the table page does: it sends what waits on this phone, and says so.

import "./back.js";
import "./buttons.js";
import { reload, sayItNeedsTheServer } from "./leaving.js";
import { hearOfTable, keepForNoSignal } from "./phone/offline.js";
import { onChange, outbox, sender } from "./phone/phone.js";

// The page shows what the server had when it was opened.
let waited = outbox.waiting().length > 0 && !document.querySelector(".error, .warn, .question");
addEventListener("input", () => {
  waited = false;
});
onChange(() => {
  if (!waited || outbox.waiting().length) return;
  waited = false;
  reload();
});
// WebKit's Back shows the old page whatever its headers say, with a form that is spent.
addEventListener("pageshow", ({ persisted }) => persisted && reload());

// htmx says nothing by itself when a form or a link of the page gets no answer that it can show.
// Not by afterRequest, which also follows a request that hx-sync has dropped for a newer one.
for (const name of ["htmx:beforeOnLoad", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
    const isShown =
      xhr.getResponseHeader("Commit-Scorekeeper") && [200, 204, 409, 422].includes(xhr.status);
    if (elt.matches("[hx-post], [hx-get]") && !isShown) sayItNeedsTheServer();
  });
}

const [, refused] = location.pathname.match(/^\/games\/([0-9a-f]{16})\/$/) ?? [];
if (refused) outbox.forgetTableOf(refused);

sender.send();

// From Home, the app opens at this table's latest game when the server can't be reached.
const { keeps: table, changed } = document.body.dataset;
if (table) {
  outbox.store.set("commit table", table);
  outbox.store.forget("commit showing");
  keepForNoSignal(table);
  // With no worker the page is kept under "/" alone, so that is the address to bookmark.
  const isAllOne = "onlyTable" in document.body.dataset;
  if (isAllOne && !navigator.serviceWorker) history.replaceState(null, "", "/");
} else if (changed) {
  // A form of these pages may have ended or deleted a game that the phone holds.
  hearOfTable(changed);
}
