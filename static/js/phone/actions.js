// What a tap or a form does. Save checks the round, puts its post in the outbox and moves on: good
// signal is the same path with a shorter wait.

import { all, announce, byId, clone, hit } from "../fill.js";
import { say } from "../words.js";
import { closePanel, openPanel, showing } from "./address.js";
import { namesOf, resultOf } from "./board.js";
import { drawTaps, lastSave } from "./drawing.js";
import { canWait } from "./forms.js";
import { CHECKS, takeAnother } from "./game-panels.js";
import { NEW_GAME } from "./offline.js";
import { answerQuestion, askAgain, PANELS, tableShown } from "./panels.js";
import { changed, outbox, sender } from "./phone.js";
import { rematch } from "./rematch.js";
import { winnersOf } from "./replay.js";
import { inputsIn } from "./round-form.js";
import { roundFaults } from "./rules.js";
import { change, payouts, sentence } from "./sentences.js";
import { form, keeper, onTheForm, poll, shown } from "./shown.js";
import { fieldsIn, Refused } from "./typed.js";

const MOST_ROUNDS = 1000;

/** After a post. @type {(told: string) => void} */
function moveOn(told) {
  lastSave.refusal = undefined;
  byId("said").textContent = "";
  // Before the page changes, or each of these would have it laid out again.
  if (scrollY) scrollTo(0, 0);
  const hasDialog = document.querySelector("dialog[open]");
  if (!hasDialog) byId("heading").focus({ preventScroll: true });
  closePanel({ atTheTop: true });
  announce(told);
  if (hasDialog) byId("heading").focus({ preventScroll: true });
  // Once the next round is on the screen.
  requestAnimationFrame(() => setTimeout(() => sender.send()));
}

/** After a change to another game: its next hand comes first, unless this one has begun. @param {View} was */
function goBackIfReopened(was) {
  const now = keeper.view(was.game.id);
  const isReopened = now && winnersOf(was.sheet) && !winnersOf(now.sheet);
  if (isReopened && !shown?.sheet.rounds.length) showing.game = was.game.id;
}

/** A panel's form. What is wrong with it is said beside its box. @type {(posted: HTMLFormElement, route: string, button: HTMLElement | null) => void} */
function post(posted, route, button) {
  const [view, panel] = [/** @type {View} */ (shown), posted.closest("dialog") ?? posted];
  for (const error of all(panel, "[data-refusal]")) error.remove();
  try {
    if (posted.matches(".question")) {
      return answerQuestion(posted, button?.getAttribute("value") ?? "", keeper);
    }
    const fields = fieldsIn(posted, button);
    if (route === "new/") {
      showing.game = keeper.start(takeAnother(fields, posted, tableShown(shown), keeper));
      return moveOn(say("did opened"));
    }
    CHECKS[route]?.(fields, posted, view, keeper);
    const fault = keeper.submit(view, route, fields);
    if (fault) Refused.because(fault);
  } catch (refused) {
    if (!(refused instanceof Refused)) throw refused;
    return showRefusal(refused, button?.closest("li") ?? posted);
  }
  const now = keeper.view(view.game.id) ?? view;
  const told = now === view ? "" : change(now.steps[now.steps.length - 1], namesOf(now));
  if (route !== "players/reseat/") return moveOn(told);
  announce(told);
  changed();
  sender.send();
}

/** @type {(refused: Refused, near: Element) => void} */
function showRefusal({ fault, box }, near) {
  const error = clone("a-refusal", { refusal: sentence(fault) });
  box?.closest("details")?.setAttribute("open", "");
  const field = box?.closest(".pair") ?? box?.closest(".field, .adding, .pills");
  if (field) field.after(error);
  else near.append(error);
  box?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}

function save() {
  const { view, entering } = onTheForm();
  const { round, old } = entering;
  const { number } = round.deal;
  [lastSave.refusal] = roundFaults(round.facts, round.deal, namesOf(view, "short"));
  if (number > MOST_ROUNDS) lastSave.refusal = { code: "too_many_rounds" };
  if (lastSave.refusal) {
    drawTaps();
    return document.querySelector(".player.asked")?.scrollIntoView({ block: "nearest" });
  }
  const { item, heldUp } = sender.questioned() ?? {};
  if (item && item.token === old?.token && heldUp?.status === 422) {
    keeper.mendRound(item, view, entering);
    sender.heldUp.delete(item.game);
  } else {
    keeper.save(view, entering);
  }
  goBackIfReopened(view);
  const result = resultOf(keeper.view(view.game.id) ?? view);
  const title = say(old ? "did corrected" : "round", { number });
  moveOn(
    `${[title, ...payouts(round, namesOf(view)), ...(result ? [result.headline] : [])].join(". ")}.`,
  );
}

/** @param {(taps: URLSearchParams) => void} change */
function tap(change) {
  const { view, entering } = onTheForm();
  entering.taps.delete("undone");
  change(entering.taps);
  keeper.keepTaps(view, entering);
  lastSave.refusal = undefined;
  drawTaps();
}

form.addEventListener("input", ({ target }) => {
  const { name, value, checked, type } = /** @type {HTMLInputElement} */ (target);
  tap((taps) => {
    taps.delete(name);
    if (name !== "dealt") return taps.set(name, checked || type === "text" ? value.trim() : "");
    for (const tick of inputsIn(byId("dealt"))) if (tick.checked) taps.append(name, tick.value);
  });
});

function clear() {
  tap((taps) => {
    for (const name of [...taps.keys()]) taps.delete(name);
  });
  // Empty taps are kept only to keep those of an undone round away.
  if (shown && !shown.game.undone)
    outbox.keepTaps(shown.game.id, shown.sheet.rounds.length + 1, null);
  poll();
}

/** @param {string} game */
function show(game) {
  showing.game = game;
  closePanel({ atTheTop: true });
}

function cancel() {
  const { view, entering } = onTheForm();
  outbox.keepTaps(view.game.id, entering.slot, null);
  closePanel();
}

document.addEventListener("submit", (event) => {
  const [posted, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const action = button?.getAttribute("formaction") ?? posted.getAttribute("action") ?? "";
  const route = action === NEW_GAME ? "new/" : action.split("/").slice(3).join("/");
  const isOwn = posted === form || route === "undo/";
  if (posted.matches("dialog .question") || route === "new/" || (canWait(route) && !isOwn)) {
    event.preventDefault();
    return post(posted, route, button);
  }
  if (!shown) return;
  const { view, entering } = onTheForm();
  const { old } = entering;
  if (route.endsWith("/strike/") && old) {
    keeper.post(view, `rounds/${old.deal.number}/strike/`, new URLSearchParams(), old);
    goBackIfReopened(view);
    moveOn(say("did struck", { number: old.deal.number }));
  } else if (posted === form) {
    save();
  } else if (route === "undo/") {
    keeper.undo(view, button?.getAttribute("name") ? view.sheet.rounds.slice(-1)[0] : undefined);
    moveOn(
      say("did undone", { change: posted.querySelector("[data-text=what]")?.textContent ?? "" }),
    );
  } else if (route === "rematch/" && !view.game.is_demo) {
    showing.game = rematch(keeper, view);
    moveOn(say("did opened"));
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const link = hit(event, "[data-panel], [data-show], #clear, #cancel, #keep-here");
  const panel = link?.dataset.panel ?? "";
  // The demo's next game starts at the keeper's own table, on a page of its own.
  if (!link || (panel === "another" && shown?.game.is_demo)) return;
  event.preventDefault();
  lastSave.refusal = undefined;
  if (link.id === "clear") clear();
  else if (link.id === "cancel") cancel();
  else if (link.id === "keep-here") shown && keeper.takePencil(shown);
  else if (link.dataset.show) show(link.dataset.show);
  else if (!(panel === "waiting" && askAgain())) openPanel(panel);
  if (!(panel in PANELS)) scrollTo(0, 0);
  changed();
});
