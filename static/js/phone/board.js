// What the table page shows of a game and of the taps: the twin of scoring.display.board and
// scoreboard. It is pure.

import { isolated, listed, plain, say, signed, total, worth } from "../words.js";
import { counting, expected, leaders, nextDeal, winnersOf } from "./replay.js";
import {
  awardsOf,
  COUNTED,
  countsKingsHeld,
  doubts,
  forChips,
  handSize,
  kingsMissing,
  leader,
  PLAYED_COUNTS,
  roundFaults,
  setsCardsAside,
} from "./rules.js";
import { handedOver, inARow, margin, reasons, sentence, whoWon } from "./sentences.js";

const KEYS_IN_A_ROW = 8;

/** @type {(view: View, which?: "name" | "short") => Names} */
export const namesOf = ({ players }, which = "name") =>
  Object.fromEntries(
    players.map((one, at) => [at + 1, which === "name" ? isolated(one.name) : one.short]),
  );

/** @param {Sheet} sheet */
export function headingOf(sheet) {
  if (winnersOf(sheet)) return say("game_over");
  const number = sheet.rounds.length + 1;
  const struck = sheet.rounds.filter((round) => round.struck).length;
  return say(sheet.rules.rounds ? "round_of" : "round", {
    number,
    last: sheet.rules.rounds + struck,
  });
}

/**
 * How one player stands. Their role is in `deal`.
 * @param {View} view
 * @param {Seat} seat
 */
export function placeOf({ sheet, players }, seat, deal = nextDeal(sheet)) {
  const { rules, stakes } = sheet;
  const [score, absence] = [sheet.totals[seat], sheet.absent[seat]];
  const role = { [deal.dealer]: "deals", [leader(deal)]: "leads" }[seat];
  const details = [
    stakes.stack && say("stack", { chips: plain(stackOf(sheet, seat)) }),
    stakes.chip_cents && worth(score, stakes),
  ];
  return {
    ...players[seat - 1],
    seat,
    name: isolated(players[seat - 1].name),
    total: total(score, rules),
    role: role ? say(role) : "",
    detail: details.filter(Boolean).join(" · "),
    to_win:
      rules.target && score < rules.target ? say("to_win", { left: rules.target - score }) : "",
    has_target: rules.target > 0,
    progress: rules.target
      ? Math.min(100, Math.floor((Math.max(0, score) * 100) / rules.target))
      : null,
    absence: absence ? say(absence, { number: sheet.rounds.length + 2 }) : "",
  };
}

/** @type {(sheet: Sheet, seat: Seat) => number} */
const stackOf = ({ stakes, top_ups, totals }, seat) =>
  stakes.stack + (top_ups[seat] ?? 0) + totals[seat];

/** The rows of the Players panel. @param {View} view */
export function seatsOf(view) {
  const { sheet } = view;
  const [present, { dealer }] = [expected(sheet), nextDeal(sheet)];
  return sheet.order.map((seat) => {
    const [place, absence] = [placeOf(view, seat), sheet.absent[seat]];
    return {
      colour: place.colour,
      badge: place.badge,
      seat,
      name: place.name,
      typed: view.players[seat - 1].name,
      about: place.absence || (seat === dealer ? place.role : ""),
      can_sit_out: !absence,
      can_deal_in: Boolean(absence),
      can_wait: Boolean(absence) && absence !== "waiting",
      can_leave: absence !== "left",
      can_go_up: present.indexOf(seat) > 0,
      can_go_down: present.slice(0, -1).includes(seat),
      can_deal: !absence && seat !== dealer,
    };
  });
}

/** From first to last. Someone who was never dealt in has no place. @param {View} view */
export function ranksOf(view) {
  const { totals, rounds } = view.sheet;
  const scored = new Set([
    ...rounds.flatMap(({ scores }) => Object.keys(scores).map(Number)),
    ...view.steps.flatMap(({ entry }) => {
      if (entry.kind === "adjusted") return [entry.seat, entry.payer];
      return entry.kind === "joined" && entry.score ? entry.seat : [];
    }),
  ]);
  // Those who are level stay in the order in which they arrived.
  const arrivals = new Set(view.steps.flatMap(({ sheet }) => sheet.order));
  const seats = [...arrivals]
    .filter((seat) => !rounds.length || scored.has(seat))
    .sort((one, other) => totals[other] - totals[one]);
  return seats.map((seat) => {
    const place = placeOf(view, seat);
    const rank = seats.filter((other) => totals[other] > totals[seat]).length + 1;
    return { ...place, rank, about: [place.detail, place.absence].filter(Boolean).join(" · ") };
  });
}

/** @param {View} view */
export function resultOf(view) {
  const winners = winnersOf(view.sheet);
  if (!winners) return null;
  return {
    ...(winners.length === 1 && view.players[winners[0] - 1]),
    headline: whoWon(winners.map((seat) => namesOf(view)[seat])),
    margin: winners.length ? margin(view.sheet) : "",
  };
}

/** @param {View} view */
export function warningsOf(view) {
  const [{ sheet }, names] = [view, namesOf(view)];
  if (winnersOf(sheet)) return [];
  const level = leaders(sheet.totals);
  const isTied = sheet.rules.target > 0 && sheet.totals[level[0]] >= sheet.rules.target;
  const short = nextDeal(sheet).seats.filter(
    (seat) => sheet.stakes.stack && stackOf(sheet, seat) < sheet.rules.ante,
  );
  return [
    ...(isTied ? [say("level_at_the_top", { names: listed(level.map((s) => names[s])) })] : []),
    ...short.map((seat) => say("short_stack", { name: names[seat] })),
  ];
}

/** Which parts the form has. @type {(deal: Deal, facts: Facts) => Record<string, boolean>} */
export function asked(deal, facts) {
  const { rules } = deal;
  const cards = PLAYED_COUNTS.map((count) => [count, rules[COUNTED[count]] > 0]);
  const played = cards.some(([, isAsked]) => isAsked) || rules.comet_played > 0;
  const cometHeld = rules.comet_held + rules.comet_played > 0;
  const most = Math.max(handSize(deal), ...facts.hands.map((hand) => hand.cards_left));
  return {
    keys: rules.card_left > 0,
    eighth_key: most === KEYS_IN_A_ROW,
    more_keys: most > KEYS_IN_A_ROW,
    played,
    ...Object.fromEntries(cards),
    comet_played: rules.comet_played > 0,
    kings_counted: countsKingsHeld(rules),
    king_held: rules.king_held > 0 && !countsKingsHeld(rules),
    comet_held: cometHeld,
    held: rules.king_held > 0 || cometHeld,
    undealt: rules.comet_played > 0 && (setsCardsAside(deal) || facts.comet === "none"),
    roomy: !(rules.card_left || played),
  };
}

/**
 * Where a total is going, and why. `old` is the round that this one would replace.
 * @param {View} view
 * @param {Seat} seat
 * @param {Round} round
 * @param {Round} [old]
 */
export function rowOf(view, seat, { facts, deal, scores }, old) {
  const before = view.sheet.totals[seat] - (counting(old)[seat] ?? 0);
  const awards = seat === facts.winner ? awardsOf(facts, deal) : [];
  return {
    before: total(before, deal.rules),
    after: scores[seat] ? total(before + scores[seat], deal.rules) : "",
    reasons: reasons(awards, seat, deal.rules, namesOf(view, "short")).map(([label, amount]) => ({
      label,
      amount: signed(amount),
    })),
  };
}

/**
 * What can't be, or else the next fact that is missing, or else what the winner gains.
 * @type {(view: View, round: Round) => Status}
 */
export function statusOf(view, { facts, deal, scores }) {
  const [{ winner }, names] = [facts, namesOf(view, "short")];
  const faults = roundFaults(facts, deal, names);
  const wrong = faults.find((fault) => !fault.unanswered);
  if (wrong) return [say("cannot_be"), sentence(wrong), "warning", wrong.seat];
  if (winner === null) {
    const soFar = deal.seats.filter((seat) => scores[seat]);
    return [
      say("who"),
      inARow(soFar.map((seat) => [names[seat], scores[seat]])) || say("tap_name"),
    ];
  }
  const seat = faults[0]?.seat;
  if (seat) return [say("cards_for", { name: names[seat] }), say("tap_number"), "", seat];
  if (faults.length) return [say("who_had_comet"), say("tap_comet")];
  const gains = scores[winner] > 0 ? `gains ${deal.rules.currency}` : "went_out";
  const title = say(gains, { name: names[winner], n: scores[winner] });
  const hints = doubts(facts, deal).map(sentence);
  if (hints.length) return [title, hints.join(" "), "doubt"];
  const allThere = `✓ ${say(facts.comet_seat ? "all_kings_and_comet" : "all_kings")}`;
  return [title, kingsMissing(facts, deal) === 0 ? allThere : "", "ready"];
}

/**
 * Chips are often handed over after Save, so an `idle` form still shows the last round's.
 * @type {(view: View, entered: Round, idle: boolean) => Pot | null}
 */
export function potOf(view, entered, idle) {
  if (!forChips(entered.deal.rules)) return null;
  const latest = view.sheet.rounds[view.sheet.rounds.length - 1];
  const round = idle && latest && !latest.struck ? latest : entered;
  const { facts, deal } = round;
  const [names, chips] = [namesOf(view), deal.rules.ante * deal.seats.length];
  return {
    pot: facts.winner
      ? say("takes_pot", { name: names[facts.winner], chips })
      : say("pot", { chips }),
    pot_round: round === entered ? "" : say("round", { number: deal.number }),
    moves: handedOver(round, names).map((move) => ({ ...view.players[move.payer - 1], ...move })),
  };
}
