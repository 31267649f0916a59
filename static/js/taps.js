// Reading the round form's taps, and putting them back.
const taps = {
  inputs: () => [...(byId("round")?.querySelectorAll("input:not([type=hidden])") ?? [])],

  read() {
    const said = (input) =>
      input.type === "text" || (input.checked && !input.disabled && !/^0?$/.test(input.value));
    return this.inputs().filter(said).map((input) => [input.name, input.value]);
  },

  // A player who is unticked from a round, and ticked again, has their taps back.
  withUndrawn(earlier) {
    const [inputs, now] = [this.inputs(), this.read()];
    const isDrawn = ([name, value]) => inputs.some((input) => input.name === name && input.value === value);
    const isAnswered = ([name]) => now.some(([other]) => other === name);
    return [...now, ...earlier.filter((tap) => !isDrawn(tap) && !isAnswered(tap))];
  },

  apply(wanted) {
    for (const input of this.inputs()) {
      const values = wanted.filter(([name]) => name === input.name).map(([, value]) => value);
      if (input.type === "text") input.value = values[0] ?? input.value;
      else input.checked = values.length ? values.includes(input.value) : input.value === "0";
    }
    this.spareTheWinner();
  },

  // A count tapped for the winner is not sent, and comes back if the winner was a slip.
  spareTheWinner() {
    const winner = byId("round")?.elements.winner.value;
    for (const input of this.inputs()) {
      if (input.name.startsWith("cards_left-")) input.disabled = input.name === `cards_left-${winner}`;
    }
  },

  same: (these, those) => JSON.stringify(these) === JSON.stringify(those),
};

on("change", ({ target }) => {
  taps.spareTheWinner();
  // A refusal that has been answered fades but keeps its room, so that nothing moves.
  for (const error of document.querySelectorAll(".players .error")) {
    if (error.parentElement.contains(target)) error.classList.add("answered");
  }
});

// The keys behind "8+" fold away once one is tapped, or the focus moves on.
for (const name of ["click", "focusin"]) {
  on(name, ({ target, detail }) => {
    for (const more of document.querySelectorAll(".more[open]")) {
      if (!more.contains(target) || (detail && target.closest(".key"))) more.open = false;
    }
  });
}
on("toggle", ({ target }) => {
  if (target.matches(".more[open]:has(summary:focus-visible)")) {
    (target.querySelector(":checked") ?? target.querySelector("input")).focus();
  }
});
