// Pencils a round's taps, and what they would pay, into the form that the server drew.

import { all, byId, fill, holds, list } from "../fill.js";
import { say } from "../words.js";
import { asked, namesOf, placeOf, potOf, rowOf, statusOf } from "./board.js";
import { handSize } from "./rules.js";
import { payouts, sentence } from "./sentences.js";

// Four kings and the Comet.
const MOST_CAUGHT = 5;
const KEYS_IN_A_ROW = 7;

/** @type {(root: ParentNode) => HTMLInputElement[]} */
export const inputsIn = (root) => [...root.querySelectorAll("input")];

/** All that a row is cloned with. It is cloned anew only if that changes. @type {(view: View, round: Round) => Record<string, unknown>[]} */
function rowsFor(view, { deal, facts }) {
  const keys = Array.from({ length: handSize(deal) }, (_, place) => [`key_${place + 1}`, true]);
  const parts = { ...asked(deal, facts), ...Object.fromEntries(keys), undealt: false };
  const names = namesOf(view);
  return deal.seats.map((seat) => ({
    ...view.players[seat - 1],
    ...parts,
    seat,
    name: names[seat],
  }));
}

/** @type {(view: View, round: Round) => void} */
export const drawnByServer = (view, round) => holds(byId("rows"), rowsFor(view, round));

/**
 * `refusal` is why the last tap on Save saved nothing, and `news` replaces the bar's advice.
 * @type {(view: View, entering: Entering, refusal?: Fault, news?: string) => void}
 */
export function drawForm(view, entering, refusal, news) {
  const { round, old, taps } = entering;
  const parts = asked(round.deal, round.facts);
  const [ask, advice, tone = "", marked] = refusal
    ? [say("not_saved"), sentence(refusal), "error", refusal.seat]
    : statusOf(view, round);
  list(byId("rows"), "a-player", rowsFor(view, round));
  byId("players").classList.toggle("roomy", parts.roomy);
  if (!parts.undealt && taps.get("comet") === "none") taps.delete("comet");
  showTaps(taps, round.facts.winner);
  for (const seat of round.deal.seats) {
    const element = byId(`player-${seat}`);
    const row = rowOf(view, seat, round, old);
    const count = Number(taps.get(`cards_left-${seat}`));
    const error = refusal?.seat === seat ? advice : "";
    const many = count > KEYS_IN_A_ROW ? count : "";
    fill(element, { ...placeOf(view, seat, old?.deal), ...row, many, error });
    list(element.querySelector(".why"), "a-reason", row.reasons);
    element.classList.toggle("asked", seat === marked);
  }
  fill(byId("round"), {
    ...parts,
    ask,
    advice: news && !refusal && tone !== "warning" ? news : advice,
  });
  const bar = all(byId("round"), ".keeping")[0];
  if (bar.dataset.tone !== tone) bar.dataset.tone = tone;
  drawCorrection(view, entering);
}

/** @type {(taps: URLSearchParams, winner: Seat | null) => void} */
function showTaps(taps, winner) {
  for (const input of inputsIn(byId("players"))) {
    const value = taps.get(input.name) || "0";
    const checked = input.type === "checkbox" ? value !== "0" : input.value === value;
    if (input.checked !== checked) input.checked = checked;
    const spared = input.name === `cards_left-${winner}`;
    if (input.disabled !== spared) input.disabled = spared;
  }
}

/** @type {(view: View, entering: Entering) => void} */
function drawCorrection(view, { old, round: { deal } }) {
  const isNew = list(byId("correcting"), "a-correction", old ? [{ token: old.token }] : []);
  if (!old) return;
  const names = namesOf(view);
  const for_chips = deal.rules.currency === "chips";
  fill(byId("correcting"), { struck: old.struck, paid_for: view.game.paid_for, for_chips });
  list(
    byId("as-saved"),
    "a-line",
    payouts(old, names).map((line) => ({ line })),
  );
  if (!isNew) return;
  list(
    byId("dealt"),
    "a-tick",
    view.sheet.order.map((seat) => ({ seat, name: names[seat] })),
  );
  for (const tick of inputsIn(byId("dealt")))
    tick.checked = deal.seats.includes(Number(tick.value));
  /** @type {HTMLInputElement} */ (byId("ante")).value = String(deal.rules.ante);
}

/** @type {(view: View, round: Round, idle: boolean) => void} */
export function drawPot(view, round, idle) {
  const pot = potOf(view, round, idle);
  byId("pot").hidden = !pot;
  if (!pot) return;
  byId("pot").dataset.lines = String(Math.min(round.deal.seats.length - 1, MOST_CAUGHT));
  fill(byId("pot"), { ...pot });
  list(byId("moves"), "a-move", pot.moves);
}

// The keys behind "8+" fold away once one is tapped, or the focus moves on.
for (const name of ["click", "focusin"]) {
  addEventListener(name, (event) => {
    const target = /** @type {Element} */ (event.target);
    const tapped = event instanceof MouseEvent && event.detail > 0 && target.closest(".key");
    for (const more of all(document, ".more[open]")) {
      const isInside = target instanceof Node && more.parentElement?.contains(target);
      if (tapped || !isInside) more.removeAttribute("open");
    }
  });
}

addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof Element && target.matches(".more[open]"))) return;
    target.querySelector("div")?.scrollIntoView({ block: "nearest" });
    if (!target.querySelector("summary:focus-visible")) return;
    const inputs = inputsIn(target);
    (inputs.find((input) => input.checked) ?? inputs[0]).focus();
  },
  true,
);
