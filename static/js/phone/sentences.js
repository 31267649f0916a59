// Rounds and results in words: the twin of scoring.words.rounds and results.

import { commaJoined, hasWords, listed, say, signed, total, worth } from "../words.js";
import {
  awardsOf,
  handSize,
  leftOver,
  NAMED_CARDS,
  REASONS,
  setsCardsAside,
  sum,
} from "./rules.js";

/** @param {Fault} fault */
export function sentence({ code, values, cards = [], whose = [] }) {
  const named = NAMED_CARDS.flatMap((card, place) =>
    cards[place] ? say(card, { n: cards[place] }) : [],
  );
  const counts = whose.map((pair) => pair.join(" ")).join(", ");
  return say(code, { ...values, cards: listed(named), whose: counts });
}

/**
 * What one player gained and paid for.
 * @type {(awards: Award[], seat: Seat, rules: Rules, names: Names) => [string, number][]}
 */
export function reasons(awards, seat, rules, names) {
  /** @type {[string, number][]} */
  const found = [];
  for (const reason of REASONS) {
    const alike = awards.filter((award) => award.reason === reason);
    const gained = alike.filter((award) => award.receiver === seat);
    const paid = alike.filter((award) => award.payer === seat);
    if (gained.length) found.push([label("gained", gained, rules, names), amountOf(gained)]);
    if (paid.length) found.push([label("paid", paid, rules, names), -amountOf(paid)]);
  }
  return found;
}

/** @type {(awards: Award[]) => number} */
const amountOf = (awards) => sum(awards.map((award) => award.amount));

/** @type {(way: string, awards: Award[], rules: Rules, names: Names) => string} */
function label(way, awards, rules, names) {
  const [{ reason, owner }] = awards;
  const cards = new Map(awards.map((award) => [award.owner, award.cards]));
  const n = sum([...cards.values()]);
  const per = reason === "king_held" && rules.king_held_per;
  if (per === "round") return say("kings once");
  if (per === "holder" && n > 1) return say("kings by hand", { n });
  const key = `${way} ${reason}`;
  if (cards.size === 1 && hasWords(`${key} of`)) return say(`${key} of`, { n, name: names[owner] });
  return say(key, { n });
}

/** @type {(labelled: [string, number][]) => string} */
export const inARow = (labelled) =>
  commaJoined(labelled.map(([text, amount]) => `${text} ${signed(amount)}`));

/** @type {(round: Round, seat: Seat, names: Names) => string} */
function payout({ facts, deal, scores }, seat, names) {
  const [name, amount] = [names[seat], signed(scores[seat])];
  const why = inARow(reasons(awardsOf(facts, deal), seat, deal.rules, names));
  return why ? say("payout", { name, amount, reasons: why }) : `${name} ${amount}`;
}

/** @param {Round} round */
function winnerFirst({ deal, facts }) {
  const losers = deal.seats.filter((seat) => seat !== facts.winner);
  return facts.winner ? [facts.winner, ...losers] : losers;
}

/**
 * A line for each player.
 * @type {(round: Round, names: Names) => string[]}
 */
export const payouts = (round, names) =>
  winnerFirst(round).map((seat) => payout(round, seat, names));

/** @type {(round: Round, names: Names) => string} */
export const inFigures = (round, names) =>
  commaJoined(
    winnerFirst(round)
      .filter((seat) => round.scores[seat] || seat === round.facts.winner)
      .map((seat) => `${names[seat]}\xa0${signed(round.scores[seat])}`),
  );

/**
 * An entry in a few words.
 * @type {(step: Step, names: Names) => string}
 */
export function change({ entry, sheet }, names) {
  const number = "number" in entry ? entry.number : sheet.rounds.length;
  return say(`did ${entry.kind}`, { number, name: "seat" in entry ? names[entry.seat] : "" });
}

/** @param {Deal} deal */
export function whatToDeal(deal) {
  const [each, n] = [say("each", { n: handSize(deal) }), leftOver(deal)];
  if (!n) return say("deal", { each });
  if (setsCardsAside(deal)) return say("deal aside", { each, n });
  return n <= 4 ? say("deal sevens", { each, n }) : say("deal sixes", { each, n: n - 4 });
}

/** @param {Sheet} sheet */
export function stakesInBrief({ rules: { currency, ante, target }, stakes }) {
  if (currency === "points") return say(target ? "points_to" : "points", { target });
  const chip = stakes.chip_cents && say("chip", { value: worth(1, stakes, "") });
  const parts = [say("ante", { ante }), chip, target && say("to_target", { target })];
  return parts.filter(Boolean).join(" · ");
}

/**
 * The chips that change hands now, with what two players owe each other netted.
 * @type {(round: Round, names: Names) => {payer: Seat, sentence: string, why: string}[]}
 */
export function handedOver({ facts, deal }, names) {
  const awards = awardsOf(facts, deal).filter((award) => award.reason !== "ante");
  /** @type {(from: Seat, to: Seat) => number} */
  const owed = (from, to) =>
    amountOf(awards.filter(({ payer, receiver }) => payer === from && receiver === to));
  return deal.seats.flatMap((payer) => {
    /** @type {(seat: Seat) => number} */
    const net = (seat) => owed(payer, seat) - owed(seat, payer);
    /** @type {(Seat | null)[]} */
    const due = deal.seats.filter((seat) => net(seat) > 0);
    if (!due.length) return [];
    const handed = due
      .map(Number)
      .map((seat) => say("handed", { receiver: names[seat], chips: net(seat) }));
    const between = awards.filter(
      (award) => due.includes(award.receiver) || due.includes(award.payer),
    );
    const why = reasons(between, payer, deal.rules, names);
    return {
      payer,
      sentence: say("hands", { name: names[payer], handed: listed(handed) }),
      why: why.length === 1 ? why[0][0] : inARow(why),
    };
  });
}

/** @param {string[]} winners */
export function whoWon(winners) {
  if (!winners.length) return say("no_winner_at_all");
  if (winners.length === 1) return say("wins", { name: winners[0] });
  return say("share_the_win", { names: listed(winners) });
}

/** @param {Sheet} sheet */
export function margin({ totals, rules, rounds }) {
  const [first, second] = Object.values(totals).sort((one, other) => other - one);
  return say(`won_${rules.currency}${first > second ? "_by" : ""}`, {
    n: Math.abs(first),
    total: total(first, rules),
    rounds: say("rounds", { n: rounds.filter((round) => !round.struck).length }),
    lead: first - second,
  });
}
