// Copy, Send and Print, the menu's Escape key, and a guard against the later taps of a double tap.

import { announce, hit } from "./fill.js";
import { Store } from "./storage.js";
import { say } from "./words.js";

const DOUBLE_TAP = { ms: 500, px: 20 };
const thisTab = new Store(() => sessionStorage);

/** @type {(text: HTMLTextAreaElement, report: Element) => void} */
function copy(text, report) {
  text.closest("details")?.setAttribute("open", "");
  text.select();
  // navigator.clipboard is missing over plain HTTP.
  report.textContent = document.execCommand("copy") ? `✓ ${say("copied")}` : say("copy_by_hand");
  announce(report.textContent);
}

addEventListener("click", (event) => {
  if (hit(event, "[data-print]")) print();
  const button = hit(event, "[data-copy], .send:not([open]) > summary");
  const text = button?.parentElement?.querySelector("textarea");
  if (!button || !text) return;
  event.preventDefault();
  const report = button.parentElement?.querySelector("[role=status]") ?? button;
  if (report === button || !navigator.share) return copy(text, report);
  // Closing the share sheet is a choice. Any other failure leaves the text to copy.
  navigator
    .share({ text: text.value })
    .catch(({ name }) => name === "AbortError" || copy(text, report));
});

// Its script is fetched only now. Failing that it is a link like any other.
document.addEventListener("click", (event) => {
  const link = hit(event, "[data-picture]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  import("./picture.js")
    .then(({ openPanel }) => openPanel(link))
    .catch(() => {
      link.removeAttribute("data-picture");
      link.click();
      link.setAttribute("data-picture", "");
    });
});

export function closeMenu() {
  document.querySelector(".menu")?.removeAttribute("open");
}

addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
addEventListener("pagehide", closeMenu);

// By then another page may be under the finger, with another button in the same place.
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    const last = thisTab.get("commit last tap");
    const again =
      last &&
      Math.abs(tap.at - last.at) < DOUBLE_TAP.ms &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP.px;
    const acts = hit(event, "button:not([type=button], .pill), [data-once], dialog button");
    if (last || acts) thisTab.set("commit last tap", again || acts ? tap : null);
    if (again) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
