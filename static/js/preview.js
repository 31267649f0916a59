// An import's preview is drawn again at each change. This keeps the reader's place in it.

import { announce, byId } from "./fill.js";

const form = /** @type {HTMLFormElement} */ (byId("choices"));
const filledIn = () => JSON.stringify([...new FormData(form)]);
let sent = "";
let isBehind = false;
let goBackToThePlace = () => {};

// This page answers a post. Back and reload lead to Import, and not to the browser's error page.
const { table } = document.body.dataset;
history.replaceState(null, "", form.action + (table ? `?table=${table}` : ""));

/** Gives the way back to the open folds, the grids' columns, and the focused field as it was. */
function notePlace() {
  const folds = [...form.querySelectorAll("details[open]")].map(({ id }) => id);
  const across = [...form.querySelectorAll(".frame")].map(({ scrollLeft }) => scrollLeft);
  const focused = document.activeElement;
  const top = focused?.getBoundingClientRect().top ?? 0;
  // htmx puts a selection back too, but not one that begins at the first letter.
  const { selectionStart, selectionEnd } = /** @type {Partial<HTMLInputElement>} */ (focused ?? {});
  return () => {
    for (const id of folds) document.getElementById(id)?.setAttribute("open", "");
    for (const [n, frame] of [...form.querySelectorAll(".frame")].entries()) {
      frame.scrollLeft = across[n] ?? 0;
    }
    const field = focused?.id && document.getElementById(focused.id);
    if (!field) return;
    field.focus({ preventScroll: true });
    if (field instanceof HTMLInputElement && field.type === "text") {
      field.setSelectionRange(selectionStart ?? 0, selectionEnd ?? 0);
    }
    if (top > 0 && top < innerHeight) scrollBy(0, field.getBoundingClientRect().top - top);
  };
}

form.addEventListener("htmx:beforeRequest", () => {
  sent = filledIn();
  isBehind = false;
});
form.addEventListener("htmx:beforeSwap", (event) => {
  // This answer knows nothing of what was typed since, and would wipe it out.
  isBehind = filledIn() !== sent;
  if (isBehind) event.preventDefault();
  else goBackToThePlace = notePlace();
});
form.addEventListener("htmx:afterSwap", () => {
  goBackToThePlace();
  announce(byId("verdict").textContent ?? "");
});
// Typing that was taken back again makes no change of its own.
form.addEventListener("focusout", () => isBehind && form.dispatchEvent(new Event("redraw")));
// Enter in a box has sent its change already.
byId("enter").addEventListener("click", (event) => event.preventDefault());
