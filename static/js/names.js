// The new game's form: an earlier player is one tap in, and one tap out again.
if (byId("new-game")) {
  const { players, time_zone } = byId("new-game").elements;
  const pills = byId("new-game").querySelectorAll("[name=add]");
  const typed = () => players.value.split(/[,;\t\n]/).map((name) => name.trim()).filter(Boolean);
  const is = (pill) => (name) => name.toLowerCase() === pill.value.toLowerCase();
  const mark = () => pills.forEach((pill) => pill.setAttribute("aria-pressed", typed().some(is(pill))));

  time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  players.addEventListener("input", mark);
  mark();
  for (const pill of pills) {
    pill.type = "button";
    pill.addEventListener("click", () => {
      const others = typed().filter((name) => !is(pill)(name));
      players.value = (others.length < typed().length ? others : [...others, pill.value]).join(", ");
      players.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
