// After the board is replaced, the focus goes to what needs the keeper next.
let focusWasOnBoard = false;

on("htmx:beforeSwap", () => {
  focusWasOnBoard = Boolean(document.activeElement?.closest("#board"));
});

on("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "board") return;
  const asked = detail.requestConfig.elt.id === "sender";
  const urgent = target.querySelector(".warn, .error");
  if (urgent) {
    urgent.tabIndex = -1;
    urgent.focus();
  } else if (asked || (focusWasOnBoard && document.activeElement === document.body)) {
    target.querySelector("h1").focus({ preventScroll: true });
    if (asked) scrollTo(0, 0);
  }
});
