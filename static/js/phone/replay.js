// From entries to sheets: the twin of scoring.rules.entries and replay. It is pure.

import { handSize, scored } from "./rules.js";

export const PLAYERS_IN_A_ROUND = 12;

/** @type {(amounts: Amounts, more: Amounts, times?: number) => Amounts} */
export function added(amounts, more, times = 1) {
  const summed = { ...amounts };
  for (const seat of Object.keys(more).map(Number)) {
    summed[seat] = (summed[seat] ?? 0) + more[seat] * times;
  }
  return summed;
}

/** @type {(round?: Round) => Amounts} */
export const counting = (round) => (!round || round.struck ? {} : round.scores);

/** Those playing, and those waiting for the hand in play to end. @param {Sheet} sheet */
export const expected = ({ order, absent }) =>
  order.filter((seat) => !absent[seat] || absent[seat] === "waiting");

/** @type {(sheet: Sheet) => Deal} */
export function nextDeal({ order, absent, turn, has_dealt, rules, rounds }) {
  const seats = order.filter((seat) => !absent[seat]);
  const start = order.indexOf(turn) + Number(has_dealt);
  const ring = [...order.slice(start), ...order.slice(0, start)];
  const [dealer] = ring.filter((seat) => seats.includes(seat));
  return { number: rounds.length + 1, seats, dealer, rules };
}

/** @type {(totals: Amounts) => Seat[]} */
export function leaders(totals) {
  const highest = Math.max(...Object.values(totals));
  return Object.keys(totals)
    .map(Number)
    .filter((seat) => totals[seat] === highest);
}

/**
 * The winners, or null while play goes on.
 * @type {(sheet: Sheet) => Seat[] | null}
 */
export function winnersOf({ rules, totals, rounds, ended }) {
  const ahead = leaders(totals);
  const counted = rounds.filter((round) => !round.struck).length;
  const targetWon = rules.target > 0 && totals[ahead[0]] >= rules.target && ahead.length === 1;
  if (!(ended || targetWon || (rules.rounds && counted >= rules.rounds))) return null;
  return counted || Object.values(totals).some(Boolean) ? ahead : [];
}

/** @type {(deal: Deal, seats: Seat[], ante: number) => Deal} */
export function redealt(deal, seats, ante) {
  const dealer = seats.includes(deal.dealer) ? deal.dealer : seats[0];
  return { ...deal, seats, dealer, rules: { ...deal.rules, ante } };
}

/** @type {(sheet: Sheet, old: Round, changes: Partial<Round>) => Partial<Sheet>} */
function rewritten({ rounds, totals }, old, changes) {
  const round = { ...old, struck: false, ...changes };
  return {
    rounds: rounds.map((other) => (other === old ? round : other)),
    totals: added(added(totals, counting(old), -1), counting(round)),
  };
}

/**
 * What an entry changes. Payments change nothing that the table page shows.
 * @type {(sheet: Sheet, entry: Entry) => Partial<Sheet>}
 */
function changes(sheet, entry) {
  const { order, absent, totals, rounds } = sheet;
  switch (entry.kind) {
    case "opened": {
      const { preset, rules, stakes, seats, dealer } = entry;
      const zeroes = Object.fromEntries(seats.map((seat) => [seat, 0]));
      return { preset, rules, stakes, order: seats, turn: dealer, totals: zeroes };
    }
    case "recorded": {
      const round = { ...scored(entry.facts, nextDeal(sheet)), token: entry.token };
      const away = Object.entries(absent).filter(([, absence]) => absence !== "waiting");
      return {
        rounds: [...rounds, round],
        totals: added(totals, round.scores),
        absent: Object.fromEntries(away),
        turn: round.deal.dealer,
        has_dealt: true,
      };
    }
    case "corrected": {
      const old = rounds[entry.number - 1];
      return rewritten(sheet, old, scored(entry.facts, redealt(old.deal, entry.seats, entry.ante)));
    }
    case "struck":
      return rewritten(sheet, rounds[entry.number - 1], { struck: true });
    case "joined": {
      const { seat, waits, score, after } = entry;
      const place = after === null ? order.length : order.indexOf(after) + 1;
      return {
        order: order.includes(seat)
          ? order
          : [...order.slice(0, place), seat, ...order.slice(place)],
        absent: { ...absent, [seat]: waits ? "waiting" : undefined },
        totals: added(totals, { [seat]: score }),
      };
    }
    case "sat_out":
      return { absent: { ...absent, [entry.seat]: "sitting out" } };
    case "left":
      return { absent: { ...absent, [entry.seat]: "left" } };
    case "reseated":
      return { order: entry.order, turn: entry.dealer, has_dealt: false };
    case "rules_changed":
      return { rules: entry.rules };
    case "stakes_changed":
      return { stakes: entry.stakes };
    case "topped_up":
      return { top_ups: added(sheet.top_ups, { [entry.seat]: entry.chips }) };
    case "adjusted": {
      const paid = entry.payer === null ? {} : { [entry.payer]: -entry.amount };
      return { totals: added(totals, { ...paid, [entry.seat]: entry.amount }) };
    }
    case "ended":
    case "reopened":
      return { ended: entry.kind === "ended" };
    default:
      return {};
  }
}

const NO_SHEET = { absent: {}, top_ups: {}, rounds: [], has_dealt: false, ended: false };

/**
 * Adds these entries to the steps that are in force, each with the sheet after it.
 * @type {(steps: Step[], entries: Entry[]) => Step[]}
 */
export function replay(steps, entries) {
  for (const entry of entries) {
    const sheet = steps[steps.length - 1]?.sheet ?? NO_SHEET;
    steps.push({ entry, sheet: { ...sheet, ...changes(sheet, entry) } });
  }
  return steps;
}

/**
 * The place of the last round's step, if only corrections and strikes have followed it, or else 0.
 * @param {Step[]} steps
 */
export function lastRoundAt(steps) {
  let place = steps.length - 1;
  while (["corrected", "struck"].includes(steps[place].entry.kind)) place--;
  return steps[place].entry.kind === "recorded" ? place : 0;
}

/**
 * Takes back the step at this place by replaying without it. The later ones stay, but for those
 * that rewrite a round which is gone.
 * @type {(steps: Step[], place: number) => void}
 */
export function undo(steps, place) {
  const later = steps.splice(place).slice(1);
  const rounds = steps[place - 1].sheet.rounds.length;
  const entries = later.map(({ entry }) => entry);
  replay(
    steps,
    entries.filter((entry) => "number" in entry && entry.number <= rounds),
  );
}

/**
 * The old seats in their new order, and the entries with which a rematch begins.
 * @type {(sheet: Sheet) => [Seat[], Entry[]]}
 */
export function rematchOf(sheet) {
  const { order, absent, rules, preset, stakes } = sheet;
  const playing = expected(sheet);
  const hasRoom = playing.length < PLAYERS_IN_A_ROUND;
  const resting = order.filter((seat) => hasRoom && absent[seat] === "sitting out");
  const seats = [...playing, ...resting];
  /** @type {(seat: Seat) => Seat} */
  const anew = (seat) => seats.indexOf(seat) + 1;
  const deal = { ...nextDeal(sheet), seats: playing };
  const fitted = { ...rules, hand_size: Math.min(rules.hand_size, handSize(deal)) };
  const opening = { preset, stakes, rules: fitted, seats: playing.map(anew) };
  /** @type {Entry[]} */
  const entries = [{ kind: "opened", ...opening, dealer: anew(deal.dealer) }];
  const seated = order.map(anew).filter(Boolean);
  const ring = [...seated.slice(seated.indexOf(1)), ...seated.slice(0, seated.indexOf(1))];
  for (const [place, seat] of ring.entries()) {
    if (seat <= playing.length) continue;
    const arrival = { seat, waits: false, score: 0, after: ring[place - 1] };
    entries.push({ kind: "joined", ...arrival }, { kind: "sat_out", seat });
  }
  return [seats, entries];
}
