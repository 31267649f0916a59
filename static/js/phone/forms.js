// What a form's post does to a game: the twin of scoring.forms, for the forms that can wait.

import { lastRoundAt, nextDeal, redealt, replay, undo } from "./replay.js";
import { COUNTS, handOf, NO_FACTS, within } from "./rules.js";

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

/**
 * By route. `old` is the round that the post is about.
 * @type {Record<string, (fields: URLSearchParams, sheet: Sheet, more: {old?: Round, players: Player[]}) => Entry[]>}
 */
const FORMS = {
  "rounds/": (fields, sheet) => [
    { kind: "recorded", facts: within(factsIn(fields), nextDeal(sheet)) },
  ],
  "rounds/N/": (fields, sheet, { old }) => {
    if (!old) return [];
    const { number, seats, rules } = dealIn(fields, old, sheet);
    const facts = within(factsIn(fields), { ...old.deal, seats });
    return [{ kind: "corrected", number, facts, seats, ante: rules.ante }];
  },
  "rounds/N/strike/": (_, __, { old }) =>
    old ? [{ kind: "struck", number: old.deal.number }] : [],
};

/** @type {(route: string) => string} */
const formOf = (route) => route.replace(/\d+/, "N");

/** @type {(route: string) => boolean} */
export const canWait = (route) => route === "undo/" || formOf(route) in FORMS;

/**
 * Plays a post onto a game. Gives the step that it took back, if it is an undo.
 * @type {(item: Item, steps: Step[], players: Player[]) => Step | undefined}
 */
export function play({ route, query, token }, steps, players) {
  const fields = new URLSearchParams(query);
  const { sheet } = steps[steps.length - 1];
  if (route === "undo/") {
    const place = fields.has("of") ? lastRoundAt(steps) : steps.length - 1;
    const step = steps[place];
    if (place) undo(steps, place);
    return place ? step : undefined;
  }
  const named = sheet.rounds.find((round) => round.token === fields.get("of"));
  const old = named ?? sheet.rounds[Number(route.split("/")[1]) - 1];
  const entries = FORMS[formOf(route)](fields, sheet, { old, players });
  replay(
    steps,
    entries.map((entry) => ({ ...entry, token })),
  );
  return undefined;
}
