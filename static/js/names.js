// The new game's form: an earlier player is one tap in, and one tap out again.
if (byId("new-game")) {
  const { players, time_zone } = byId("new-game").elements;
  const typed = () => players.value.split(/[,;\t\n]/).map((name) => name.trim()).filter(Boolean);
  const is = (pill) => (name) => name.toLowerCase() === pill.value.toLowerCase();
  const toggled = (pill) =>
    typed().some(is(pill)) ? typed().filter((name) => !is(pill)(name)) : [...typed(), pill.value];

  time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const pill of document.querySelectorAll(".pill")) {
    const mark = () => pill.name === "add" && pill.setAttribute("aria-pressed", typed().some(is(pill)));
    players.addEventListener("input", mark);
    mark();
    pill.type = "button";
    pill.addEventListener("click", () => {
      players.value = pill.name === "add" ? toggled(pill).join(", ") : pill.value;
      players.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
