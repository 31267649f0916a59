// Copy and Print, and a guard against the later taps of a double tap.
on("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const text = button.parentElement.querySelector("textarea");
  text.select();
  // navigator.clipboard is missing over plain HTTP.
  button.textContent = document.execCommand("copy") ? "✓ Copied" : "Now copy the selected text";
  byId("say").textContent = button.textContent;
});

// By then another page may be under the finger, with another button in the same place.
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    const last = pocket.get("last tap");
    const again = last && Math.abs(tap.at - last.at) < 500 && Math.hypot(tap.x - last.x, tap.y - last.y) < 20;
    const acts = event.target.closest("button:not([type=button], .pill), [data-once]");
    if (last || acts) pocket.set("last tap", again || acts ? tap : null);
    if (again) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
