// The panels that change a game or start another: Players, the rules, the end and Another game.
// Each is a page's own form. `fill` puts the game into it, and `take` reads what is to be posted.

import { all, byId, fill, list } from "../fill.js";
import { drawLineUp, seated } from "../line-up.js";
import { called, namesIn, spelling } from "../names.js";
import { isolated, say, tableOf } from "../words.js";
import { showing } from "./address.js";
import { seatsOf } from "./board.js";
import { rulesIn } from "./forms.js";
import { fault, rulesFault } from "./refusals.js";
import { expected, nextDeal, PLAYERS_IN_A_ROUND, winnersOf } from "./replay.js";
import { forChips } from "./rules.js";
import { stakesInBrief } from "./sentences.js";
import { gamesAt } from "./tonight.js";
import { checkLength, Refused, tidyPrice } from "./typed.js";

const TARGETS = [50, 100];

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** @type {(root: ParentNode, name: string) => HTMLInputElement} */
const box = (root, name) => /** @type {HTMLInputElement} */ (all(root, `[name=${name}]`)[0]);

/** @type {(panel: HTMLElement, view: View, keeper: Keeper) => void} */
export function fillPlayers(panel, view, keeper) {
  if (winnersOf(view.sheet)) return;
  const [rows, ol] = [seatsOf(view), all(panel, ".sitters")[0]];
  const opened = all(ol, "li").find((row) => row.querySelector("[open]"))?.id;
  const next_round = view.sheet.rounds.length + 2;
  fill(panel, { dealt_yet: say("dealt_yet", { round: next_round - 1 }) });
  const isRedrawn = list(
    ol,
    "a-sitter",
    rows.map((row) => ({ ...row, next_round })),
  );
  if (isRedrawn && opened) {
    all(byId(opened), "details")[0].setAttribute("open", "");
    all(byId(opened), "summary")[0].focus();
  }
  const present = expected(view.sheet);
  const here = view.sheet.order.map((seat) => view.players[seat - 1]);
  const known = keeper.outbox.table(view.game.table).players;
  list(
    byId("arrivals"),
    "an-arrival",
    known.filter((one) => one.is_offered && !called(here, one.name)),
  );
  list(
    all(panel, "optgroup")[0],
    "an-option",
    rows.filter(({ seat }) => present.includes(seat)),
  );
}

/** For each end that the game has reached, one that lies ahead. As scoring.forms.rules. @type {(sheet: Sheet, rules: Rules) => Partial<Rules>} */
function further(sheet, { target, rounds }) {
  const highest = Math.max(...Object.values(sheet.totals));
  const counted = sheet.rounds.filter((round) => !round.struck).length;
  const step = highest >= 50 ? 50 : 10;
  return {
    ...(target > 0 && target <= highest && { target: Math.floor(highest / step + 1.5) * step }),
    ...(rounds > 0 && rounds <= counted && { rounds: counted + nextDeal(sheet).seats.length }),
  };
}

/** @type {(panel: HTMLElement, view: View) => void} */
export function fillRules(panel, { sheet }) {
  const rules = { ...sheet.rules, ...(winnersOf(sheet) && further(sheet, sheet.rules)) };
  for (const [rule, value] of Object.entries(rules)) {
    if (box(panel, rule)) box(panel, rule).value = String(value);
  }
  panel.dataset.was = JSON.stringify(sheet.rules);
  all(panel, `[data-rule=${forChips(rules) ? "going_out" : "ante"}]`)[0].remove();
}

/** By route: what is checked before the game's own rules have their say. @type {Record<string, (fields: URLSearchParams, form: HTMLFormElement, view: View, keeper: Keeper) => void>} */
export const CHECKS = {
  "players/join/"(fields, form) {
    const names = namesIn(fields.get("name") || fields.get("known") || "");
    if (names.length !== 1) {
      Refused.because(fault(names.length ? "one_at_a_time" : "no_name"), box(form, "name"));
    }
    checkLength(names[0], box(form, "name"));
    fields.set("name", names[0]);
    fields.delete("known");
  },

  "players/sit-out/"(fields, _, view, keeper) {
    const seat = Number(fields.get("seat"));
    const { winner, comet_seat, hands } = keeper.entering(view).round.facts;
    if (![winner, comet_seat, ...hands.map((hand) => hand.seat)].includes(seat)) return;
    Refused.because(fault("has_taps", { name: isolated(view.players[seat - 1].name) }));
  },

  "players/leave/": (...given) => CHECKS["players/sit-out/"](...given),

  // Only what this keeper changed is posted, so that a change made since on another phone, or in
  // another tab, stands too.
  "rules/change/"(fields, form, { sheet }) {
    const [total, played] = [Math.max(...Object.values(sheet.totals)), sheet.rounds.length];
    const { target, rounds } = fields.has("play_on")
      ? further(sheet, rulesIn(fields, sheet.rules))
      : {};
    if (target)
      Refused.because(fault("play_to_more", { total, enough: target }), box(form, "target"));
    if (rounds)
      Refused.because(fault("play_more_rounds", { played, enough: rounds }), box(form, "rounds"));
    const was = JSON.parse(form.closest("dialog")?.dataset.was ?? "");
    for (const [rule, value] of Object.entries(was)) {
      const typed = box(form, rule);
      if (typed?.value.trim() === "") {
        Refused.because(
          fault("whole_number", { least: 0, most: String(typed.dataset.most) }),
          typed,
        );
      }
      if (fields.get(rule) === String(value)) fields.delete(rule);
    }
  },
};

/** The game that is showing or else the table's last, then its last for the other of points and chips. @type {(keeper: Keeper, table: string) => Record<string, View | undefined>} */
function playedLast(keeper, table) {
  const views = [...gamesAt(keeper, table)].reverse();
  const last = keeper.view(showing.game) ?? views[0];
  const other = views.find(({ sheet }) => sheet.rules.currency !== last.sheet.rules.currency);
  return { other, last };
}

/** @returns {Record<string, Rules>} */
const presets = () => JSON.parse(byId("presets").textContent ?? "");

/** As NewGameForm offers the last games again. @type {(table: string, keeper: Keeper) => void} */
export function fillAnother(table, keeper) {
  const form = /** @type {HTMLFormElement} */ (byId("new-game"));
  const { points, chips, foster } = presets();
  const latest = playedLast(keeper, table);
  const houseRules = [];
  let chosen = "points";
  for (const [base, view] of Object.entries(latest)) {
    if (!view) continue;
    const { rules, stakes } = view.sheet;
    const is = (/** @type {Rules} */ usual) =>
      String(Object.values(usual)) === String(Object.values(rules));
    const playTo = TARGETS.find((target) => is({ ...points, target }));
    chosen = playTo ? "points" : is(chips) ? "chips" : base;
    const kind = is(foster) ? all(form, "[value=foster] + b")[0].textContent : say("house_rules");
    const title = `${kind} · ${stakesInBrief(view.sheet)}`;
    if (chosen === base) houseRules.unshift({ base, title, currency: rules.currency });
    if (playTo) form.play_to.value = playTo;
    if (!forChips(rules)) continue;
    const worth = (stakes.chip_cents / 100).toFixed(2).replace(".00", "");
    form.chip_value.value = stakes.chip_cents ? worth.replace(".", tableOf("money").point) : "";
    form.sign.value = stakes.sign;
    form.stack.value = stakes.stack || "";
  }
  list(byId("again"), "as-last-time", houseRules);
  form.preset.value = chosen;
  const known = keeper.outbox.table(table).players;
  byId("line-up").dataset.known = JSON.stringify(known);
  const { sheet, players = [] } = latest.last ?? {};
  const seats = (sheet ? expected(sheet) : []).filter(
    (seat) => !called(known, players[seat - 1].name)?.is_retired,
  );
  byId("order").toggleAttribute("open", !known.length);
  drawLineUp(
    seats.map((seat) => ({
      name: players[seat - 1].name,
      deals: sheet && seat === nextDeal(sheet).dealer,
    })),
  );
}

/** The post names every rule, so that it means the same whatever is played before it arrives. @type {(typed: URLSearchParams, form: HTMLFormElement, table: string, keeper: Keeper) => URLSearchParams} */
export function takeAnother(typed, form, table, keeper) {
  const rows = seated();
  drawLineUp(rows);
  const known = keeper.outbox.table(table).players;
  const names = rows.map(({ name }) => called(known, name)?.name ?? name);
  const [nameBox, most] = [byId("names"), PLAYERS_IN_A_ROUND];
  if (names.length < 2) Refused.because(fault("two_names"), nameBox);
  if (names.length > most) {
    Refused.because(fault("line_up_size", { least: 2, most, players: names.length }), nameBox);
  }
  for (const [place, name] of names.entries()) {
    checkLength(name, nameBox);
    const isSame = (/** @type {string} */ other) =>
      other === name || (!called(known, name) && spelling(other) === spelling(name));
    if (names.slice(0, place).some(isSame))
      Refused.because(fault("named_twice", { name: isolated(name) }), nameBox);
  }
  const [choice, latest] = [typed.get("preset") ?? "", playedLast(keeper, table)];
  const { preset = choice, rules: usual = presets()[choice] } = latest[choice]?.sheet ?? {};
  const target = choice === "points" ? Number(typed.get("play_to")) || usual.target : usual.target;
  const rules = rulesIn(typed, { ...usual, target });
  const wrong = rulesFault(rules, names.length);
  if (wrong) Refused.because(wrong);
  const dealer = names[rows.findIndex(({ deals }) => deals)] ?? names[0];
  const fields = new URLSearchParams({ table, preset, players: names.join(", "), dealer });
  fields.set("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  fields.set("after", gamesAt(keeper, table).slice(-1)[0]?.game.id ?? "");
  for (const [rule, value] of Object.entries(rules)) fields.set(rule, String(value));
  if (!forChips(rules)) return fields;
  tidyPrice(typed, box(form, "chip_value"));
  for (const name of ["chip_value", "sign", "stack"]) fields.set(name, typed.get(name) ?? "");
  return fields;
}
