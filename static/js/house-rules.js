// A new game is played by the rules that its form shows: what was typed under More stays with the
// kind of game that it was typed for, and there is one target, tapped or typed.

import { all, hit } from "./fill.js";

/** By form: the kind of game that is chosen, and what was typed for the others. @type {WeakMap<HTMLFormElement, {kind: string, typed: Record<string, string[]>}>} */
const forms = new WeakMap();

/** @param {HTMLFormElement} form */
const settingsOf = (form) =>
  /** @type {HTMLInputElement[]} */ (all(form, "#more-rules fieldset [name]"));

/** @param {HTMLFormElement} form */
const targetOf = (form) => /** @type {HTMLInputElement} */ (all(form, "[name=target]")[0]);

/** @param {HTMLFormElement} form */
function showOneTarget(form) {
  const target = targetOf(form).value.trim();
  const choices = /** @type {HTMLInputElement[]} */ (all(form, "[name=play_to]"));
  if (target) for (const choice of choices) choice.checked = choice.value === target;
  else if (!form.play_to.value) choices[choices.length - 1].checked = true;
}

// Before a tap or a key changes the kind.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, (event) => {
    const form = /** @type {HTMLFormElement | null} */ (hit(event, "#new-game"));
    if (form && !forms.has(form)) forms.set(form, { kind: form.preset.value, typed: {} });
  });
}

document.addEventListener("input", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "#new-game"));
  if (!form) return;
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  const state = forms.get(form);
  if (name === "play_to") targetOf(form).value = "";
  if (name === "preset" && state) {
    state.typed[state.kind] = settingsOf(form).map((box) => box.value);
    for (const [at, box] of settingsOf(form).entries()) box.value = state.typed[value]?.[at] ?? "";
    state.kind = value;
  }
  showOneTarget(form);
});
