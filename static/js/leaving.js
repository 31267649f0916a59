// No link or form is followed until the server is known to be there, so that a phone with no
// signal never trades its scores for the browser's error page.

import { ask, whyDown } from "./connection.js";
import { clone, fill, hit } from "./fill.js";
import { say } from "./words.js";

/** A keeper's pages set these. */
export const leaving = {
  /** Runs once the server is known to be there. */
  before: async () => {},
  /** Whether something that waits would be lost with the page. */
  isFragile: () => false,
  /** Shows the page from what this phone keeps, if it can. @type {(url: URL) => Promise<boolean>} */
  withoutServer: async () => false,
};
let checking = false;
let passing = false;
/** Whether another page is on its way. Safari on a phone sends no `beforeunload`, so `leave` sets it too. */
let isGoing = false;
addEventListener("beforeunload", () => {
  isGoing = true;
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) isGoing = false;
});

export const isReachable = async () => Boolean(await ask("prober", "/health/"));

export function sayItNeedsTheServer() {
  const dialog = /** @type {HTMLDialogElement} */ (clone("needs-server"));
  const fragile = leaving.isFragile();
  fill(dialog, { fragile, advice: fragile ? "" : say(`${whyDown()} advice`) });
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector(".menu")?.removeAttribute("open");
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {(go: () => void, url?: URL) => Promise<void>} */
async function leave(go, url) {
  if (checking) return;
  checking = true;
  document.body.classList.add("leaving");
  const reachable = await isReachable();
  if (reachable) await leaving.before();
  checking = false;
  document.body.classList.remove("leaving");
  if (leaving.isFragile()) sayItNeedsTheServer();
  else if (reachable) {
    isGoing = true;
    go();
  } else if (!(url && (await leaving.withoutServer(url)))) sayItNeedsTheServer();
}

addEventListener("click", (event) => {
  const link = hit(event, "a[href]:not([download])");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || elsewhere) return;
  const onThisPage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
  if (onThisPage || link.origin !== location.origin) return;
  event.preventDefault();
  leave(() => location.assign(link.href), new URL(link.href));
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (passing || event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.method === "dialog") return;
  event.preventDefault();
  leave(() => {
    passing = true;
    form.requestSubmit(submitter);
    passing = false;
  });
});

/** Shows this page afresh, and says whether the server is there to give it. */
export async function reload() {
  if (!(await isReachable())) return false;
  // A reload would cancel the link, Back or Forward that is under way, so it waits for a return.
  if (checking || isGoing) addEventListener("pageshow", reload, { once: true });
  else location.reload();
  return true;
}
