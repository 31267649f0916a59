// What a form's post does to a game: the twin of scoring.forms, for the forms that can wait.

import { called, namesIn, playerCalled } from "../names.js";
import { isolated } from "../words.js";
import { faultOf } from "./refusals.js";
import { expected, lastRoundAt, nextDeal, redealt, replay, undo } from "./replay.js";
import { COUNTS, forChips, handOf, NO_FACTS, NO_RULES, within } from "./rules.js";

/** @typedef {(fields: URLSearchParams, sheet: Sheet, more: {old?: Round, players: Player[], known: Player[]}) => Entry[]} Form */

/** @type {(fields: URLSearchParams) => Facts} */
export function factsIn(fields) {
  const [comet, seat] = (fields.get("comet") ?? "").split("-");
  /** @type {Facts} */
  const facts = {
    winner: Number(fields.get("winner")) || null,
    hands: [],
    comet: /** @type {Facts["comet"]} */ (comet || null),
    comet_seat: Number(seat) || null,
  };
  for (const [name, value] of fields) {
    const [field, whose] = name.split("-");
    const count = COUNTS.find((one) => one === field);
    if (!count || !Number(value)) continue;
    const hand = handOf(facts, Number(whose));
    if (!facts.hands.includes(hand)) facts.hands.push(hand);
    hand[count] = Number(value);
  }
  return facts;
}

/** @type {(facts?: Facts) => URLSearchParams} */
export function fieldsOf({ winner, hands, comet, comet_seat } = NO_FACTS) {
  const fields = new URLSearchParams();
  if (winner) fields.set("winner", String(winner));
  if (comet) fields.set("comet", comet_seat ? `${comet}-${comet_seat}` : comet);
  for (const hand of hands) {
    for (const count of COUNTS.filter((one) => hand[one])) {
      fields.set(`${count}-${hand.seat}`, String(hand[count]));
    }
  }
  return fields;
}

/**
 * An old round's deal, with who was dealt in and the ante as a correction has them.
 * @type {(fields: URLSearchParams, old: Round, sheet: Sheet) => Deal}
 */
export function dealIn(fields, { deal }, { order }) {
  const dealt = order.filter((seat) => fields.getAll("dealt").includes(String(seat)));
  const isSame = dealt.length === deal.seats.length && dealt.every((s) => deal.seats.includes(s));
  const ante = Number(fields.get("ante") || deal.rules.ante);
  return redealt(deal, isSame || dealt.length < 2 ? deal.seats : dealt, ante || 0);
}

/** A rule that is left blank stays as it is. @type {(fields: URLSearchParams, base: Rules) => Rules} */
export function rulesIn(fields, base) {
  const given = Object.entries(base).map(([rule, value]) => {
    const typed = fields.get(rule) || value;
    return [rule, typeof value === "number" ? Number(typed) || 0 : typed];
  });
  const rules = Object.fromEntries(given);
  return { ...rules, [rules.currency === "chips" ? "going_out" : "ante"]: 0 };
}

/** @type {(order: Seat[], seat: Seat, place: (others: Seat[]) => number) => Seat[]} */
function moved(order, seat, place) {
  const others = order.filter((other) => other !== seat);
  others.splice(place(others), 0, seat);
  return others;
}

/** A newcomer is added to the players. @type {Form} */
function join(fields, sheet, { players, known }) {
  const [name] = namesIn(fields.get("name") || fields.get("known") || "");
  if (!name) return [];
  const player = playerCalled(name, known, players);
  const seat = players.indexOf(player) + 1 || players.push(player);
  const after = Number(fields.get("after")) || null;
  const score = forChips(sheet.rules) ? 0 : Number(fields.get("score")) || 0;
  /** @type {Entry} */
  const joined = { kind: "joined", seat, waits: fields.get("when") === "later", score, after };
  if (!after || after === seat || !sheet.order.includes(seat)) return [joined];
  const order = moved(sheet.order, seat, (others) => others.indexOf(after) + 1);
  if (String(order) === String(sheet.order)) return [joined];
  return [{ kind: "reseated", order, dealer: nextDeal(sheet).dealer }, joined];
}

/** @type {Form} */
function reseat(fields, sheet) {
  const [up, down, chosen] = ["up", "down", "dealer"].map((name) => Number(fields.get(name)));
  const [present, { dealer }] = [expected(sheet), nextDeal(sheet)];
  const place = down ? present.indexOf(down) + 1 : present.indexOf(up);
  const [ahead, seat] = [present[place - 1], present[place]];
  if (!(ahead && seat)) {
    return chosen && chosen !== dealer
      ? [{ kind: "reseated", order: sheet.order, dealer: chosen }]
      : [];
  }
  const order = moved(sheet.order, seat, (others) => others.indexOf(ahead));
  return [{ kind: "reseated", order, dealer }];
}

/**
 * The players and the first entry of the game that a post to `new/` begins. It names every rule.
 * @type {(fields: URLSearchParams, known: Player[]) => [Player[], Entry]}
 */
export function openingIn(fields, known) {
  /** @type {Player[]} */
  const players = [];
  for (const name of namesIn(fields.get("players") ?? "")) {
    players.push(playerCalled(name, known, players));
  }
  const [whole, cents = ""] = (fields.get("chip_value") ?? "").split(".");
  const stakes = {
    stack: Number(fields.get("stack")) || 0,
    chip_cents: Number(whole + cents.padEnd(2, "0")) || 0,
    sign: fields.get("sign") ?? "",
  };
  const first = called(players, fields.get("dealer") ?? "");
  const dealer = first ? players.indexOf(first) + 1 : 1;
  const seats = players.map((_, place) => place + 1);
  const [preset, rules] = [fields.get("preset") ?? "", rulesIn(fields, NO_RULES)];
  return [players, { kind: "opened", preset, rules, stakes, seats, dealer }];
}

/**
 * By route. `old` is the round that the post is about.
 * @type {Record<string, Form>}
 */
const FORMS = {
  "rounds/": (fields, sheet) => [
    { kind: "recorded", facts: within(factsIn(fields), nextDeal(sheet)) },
  ],
  "rounds/N/": (fields, sheet, { old }) => {
    if (!old) return [];
    const { number, seats, rules } = dealIn(fields, old, sheet);
    const facts = within(factsIn(fields), { ...old.deal, seats });
    const was = [old.deal.seats, old.deal.rules.ante, fieldsOf(within(old.facts, old.deal))];
    // The server stores nothing for it, so an Undo here must not stop at it.
    if (!old.struck && String([seats, rules.ante, fieldsOf(facts)]) === String(was)) return [];
    return [{ kind: "corrected", number, facts, seats, ante: rules.ante }];
  },
  "rounds/N/strike/": (_, __, { old }) =>
    old ? [{ kind: "struck", number: old.deal.number }] : [],
  "players/join/": join,
  "players/sit-out/": (fields) => [{ kind: "sat_out", seat: Number(fields.get("seat")) }],
  "players/leave/": (fields) => [{ kind: "left", seat: Number(fields.get("seat")) }],
  "players/reseat/": reseat,
  "rules/change/": (fields, sheet) => {
    const rules = rulesIn(fields, sheet.rules);
    return JSON.stringify(rules) === JSON.stringify(sheet.rules)
      ? []
      : [{ kind: "rules_changed", rules }];
  },
  "end/": () => [{ kind: "ended" }],
  "reopen/": () => [{ kind: "reopened" }],
};

/** @type {(route: string) => string} */
const formOf = (route) => route.replace(/\d+/, "N");

/** @type {(route: string) => boolean} */
export const canWait = (route) => route === "undo/" || formOf(route) in FORMS;

/**
 * What a post would add to a sheet, or why it can't. `players` are those after it.
 * @type {(route: string, fields: URLSearchParams, sheet: Sheet, seated: Player[], known: Player[]) => {entries: Entry[], players: Player[], fault?: Fault}}
 */
export function read(route, fields, sheet, seated, known) {
  const named = sheet.rounds.find((round) => round.token === fields.get("of"));
  const old = named ?? sheet.rounds[Number(route.split("/")[1]) - 1];
  const players = [...seated];
  const entries = FORMS[formOf(route)](fields, sheet, { old, players, known });
  const names = Object.fromEntries(players.map(({ name }, at) => [at + 1, isolated(name)]));
  const fault = entries.length ? faultOf(sheet, entries[entries.length - 1], names) : undefined;
  return fault ? { entries: [], players: seated, fault } : { entries, players };
}

/**
 * Plays a post onto a game. Gives the step that it took back, if it is an undo.
 * @type {(item: Item, steps: Step[], players: Player[], known?: Player[]) => Step | undefined}
 */
export function play({ route, query, token }, steps, players, known = []) {
  const fields = new URLSearchParams(query);
  if (route === "undo/") {
    const place = fields.has("of") ? lastRoundAt(steps) : steps.length - 1;
    const step = steps[place];
    if (place) undo(steps, place);
    return place ? step : undefined;
  }
  const done = read(route, fields, steps[steps.length - 1].sheet, players, known);
  players.push(...done.players.slice(players.length));
  replay(
    steps,
    done.entries.map((entry) => ({ ...entry, token })),
  );
  return undefined;
}
