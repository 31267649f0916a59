// Scoring a round: the twin of scoring.rules, to which a test holds it equal. It is pure.

export const DECK = 51;
const SPARE_CARDS = 8;
const OF_A_RANK = 4;

/** Each counted fact, and the rule that pays for it. */
export const COUNTED = /** @type {const} */ ({
  cards_left: "card_left",
  kings_held: "king_held",
  kings_played: "king_played",
  aces_led: "ace_led",
});
export const COUNTS = /** @type {Count[]} */ (Object.keys(COUNTED));

/** Those that score for whoever played the cards. The others are still in a hand. */
export const PLAYED_COUNTS = COUNTS.filter(
  (count) => !["cards_left", "kings_held"].includes(count),
);
/** What each number in a fault's `cards` counts. */
export const NAMED_CARDS = ["kings", "aces", "comet"];

/** The reasons for an award, in the order in which they are read out. */
export const REASONS = [
  "ante",
  "going_out",
  "cards_left",
  "king_played",
  "comet_played",
  "ace_led",
  "king_held",
  "comet_held",
];

/** @type {Rules} */
export const NO_RULES = {
  currency: "points",
  ante: 0,
  going_out: 0,
  card_left: 0,
  king_played: 0,
  comet_played: 0,
  ace_led: 0,
  king_held: 0,
  king_held_per: "king",
  king_held_to: "winner",
  comet_held: 0,
  comet_held_to: "winner",
  target: 0,
  rounds: 0,
  hand_size: 0,
};

/** @type {Facts} */
export const NO_FACTS = { winner: null, hands: [], comet: null, comet_seat: null };

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(rules: Rules) => boolean} */
export const forChips = (rules) => rules.currency === "chips";

/** @type {(rules: Rules) => boolean} */
export const countsKingsHeld = (rules) => rules.king_held > 0 && rules.king_held_per !== "holder";

/** @param {Deal} deal */
export function handSize({ seats, rules }) {
  const most = Math.floor(DECK / seats.length);
  return Math.min(rules.hand_size || most, most);
}

/** @type {(deal: Deal) => number} */
export const leftOver = (deal) => DECK - handSize(deal) * deal.seats.length;

/** @type {(deal: Deal) => boolean} */
export const setsCardsAside = (deal) => leftOver(deal) > (forChips(deal.rules) ? 0 : SPARE_CARDS);

/** @type {(deal: Deal) => Seat} */
export const leader = ({ seats, dealer }) => seats[(seats.indexOf(dealer) + 1) % seats.length];

/** @type {(facts: Facts, seat: Seat) => Hand} */
export function handOf(facts, seat) {
  const empty = { seat, cards_left: 0, kings_held: 0, kings_played: 0, aces_led: 0 };
  return facts.hands.find((hand) => hand.seat === seat) ?? empty;
}

/** @type {(facts: Facts, how: "played" | "held") => Seat | null} */
const withComet = (facts, how) => (facts.comet === how ? facts.comet_seat : null);

/**
 * The same round without the facts that these rules do not ask for.
 * @type {(facts: Facts, rules: Rules) => Facts}
 */
export function asAsked(facts, rules) {
  const asked = COUNTS.filter((count) => rules[COUNTED[count]]);
  const hands = facts.hands
    .filter((hand) => asked.some((count) => hand[count]))
    .sort((one, other) => one.seat - other.seat)
    .map((hand) => {
      const kept = handOf(NO_FACTS, hand.seat);
      for (const count of asked) kept[count] = hand[count];
      return kept;
    });
  const { winner, comet, comet_seat } = facts;
  if (rules.comet_played && (comet === null || comet === "none")) {
    return { winner, hands, comet, comet_seat: null };
  }
  if (rules.comet_played || (rules.comet_held && comet === "held")) {
    return { winner, hands, comet, comet_seat };
  }
  return { winner, hands, comet: "none", comet_seat: null };
}

/**
 * Every award of a round, as far as the facts are filled in.
 * @type {(facts: Facts, deal: Deal) => Award[]}
 */
export function awardsOf(facts, { seats, rules }) {
  const { winner, hands } = facts;
  const chips = forChips(rules);
  /** @type {Award[]} */
  const awards = [];
  /** @type {(seat: Seat) => Seat[]} */
  const others = (seat) => seats.filter((other) => other !== seat);

  /** @type {(owner: Seat, cards: number, each: number, reason: string) => void} */
  function played(owner, cards, each, reason) {
    for (const payer of chips ? others(owner) : [null]) {
      awards.push({ receiver: owner, payer, amount: each * cards, reason, owner, cards });
    }
  }

  /** @type {(owner: Seat, cards: number, each: number, reason: string, to: Receivers) => void} */
  function held(owner, cards, each, reason, to) {
    const payer = chips ? owner : null;
    const winners = winner === null || winner === owner ? [] : [winner];
    for (const receiver of to === "others" ? others(owner) : winners) {
      awards.push({ receiver, payer, amount: each * cards, reason, owner, cards });
    }
  }

  if (winner !== null && chips) {
    for (const seat of others(winner)) held(seat, 1, rules.ante, "ante", "winner");
  } else if (winner !== null) {
    played(winner, 1, rules.going_out, "going_out");
  }
  for (const hand of hands) {
    held(hand.seat, hand.cards_left, rules.card_left, "cards_left", "winner");
  }
  for (const hand of hands) {
    played(hand.seat, hand.kings_played, rules.king_played, "king_played");
    played(hand.seat, hand.aces_led, rules.ace_led, "ace_led");
  }
  const player = withComet(facts, "played");
  if (player !== null) played(player, 1, rules.comet_played, "comet_played");
  const holders = hands.filter((hand) => hand.kings_held);
  for (const hand of rules.king_held_per === "round" ? holders.slice(0, 1) : holders) {
    const kings = rules.king_held_per === "king" ? hand.kings_held : 1;
    held(hand.seat, kings, rules.king_held, "king_held", rules.king_held_to);
  }
  const holder = withComet(facts, "held");
  if (holder !== null) held(holder, 1, rules.comet_held, "comet_held", rules.comet_held_to);
  return awards.filter((award) => award.amount);
}

/** @type {(facts: Facts, deal: Deal) => Round} */
export function scored(facts, deal) {
  const scores = Object.fromEntries(deal.seats.map((seat) => [seat, 0]));
  for (const { receiver, payer, amount } of awardsOf(facts, deal)) {
    scores[receiver] += amount;
    if (payer !== null) scores[payer] -= amount;
  }
  return { deal, facts, scores };
}

/**
 * Why no deck can produce this round. The form has no way to name someone who is not dealt in.
 * @type {(facts: Facts, deal: Deal, names: Names) => Fault[]}
 */
export function roundFaults(facts, deal, names) {
  /** @type {Fault[]} */
  const faults = [];
  if (facts.winner === null) faults.push({ code: "no_winner", unanswered: true });
  for (const seat of deal.seats) {
    const fault = handFault(handOf(facts, seat), facts, deal);
    if (fault) faults.push({ ...fault, seat, values: { ...fault.values, name: names[seat] } });
  }
  /** @type {[string, (hand: Hand) => number][]} */
  const ranks = [
    ["too_many_kings", (hand) => hand.kings_played + hand.kings_held],
    ["too_many_aces", (hand) => hand.aces_led],
  ];
  for (const [code, countIn] of ranks) {
    const hands = facts.hands.filter(countIn);
    const total = sum(hands.map(countIn));
    if (total <= OF_A_RANK) continue;
    /** @type {[string, number][]} */
    const whose = hands.map((hand) => [names[hand.seat], countIn(hand)]);
    faults.push({ code, seat: hands[hands.length - 1].seat, values: { total }, whose });
  }
  if (facts.comet === null) {
    const code = setsCardsAside(deal) ? "no_comet_or_undealt" : "no_comet";
    faults.push({ code, unanswered: true });
  }
  return faults;
}

/** @type {(hand: Hand, facts: Facts, deal: Deal) => Fault | null} */
function handFault(hand, facts, deal) {
  const { seat, cards_left: left } = hand;
  const size = handSize(deal);
  const held = [hand.kings_held, 0, Number(withComet(facts, "held") === seat)];
  const played = [hand.kings_played, hand.aces_led, Number(withComet(facts, "played") === seat)];
  const won = seat === facts.winner;
  const lost = facts.winner !== null && !won;
  const gone = size - Math.max(left, sum(held), Number(lost));

  if (won && left) return { code: "winner_has_cards", values: { n: left } };
  if (won && sum(held)) return { code: "winner_holds", cards: held };
  if (left > size) return { code: "more_than_dealt", values: { left, n: size } };
  if (left && sum(held) > left) {
    return { code: "holds_more_than_left", cards: held, values: { n: left } };
  }
  if (sum(held) > size) return { code: "holds_more_than_dealt", cards: held, values: { size } };
  if (sum(played) > gone) return { code: "played_too_many", cards: played, values: { n: gone } };
  if (lost && deal.rules.card_left && !left) return { code: "no_cards_left", unanswered: true };
  return null;
}

/**
 * How many kings were neither played nor held, or null where the facts cannot tell.
 * @type {(facts: Facts, deal: Deal) => number | null}
 */
export function kingsMissing({ hands }, { rules }) {
  const held = sum(hands.map((hand) => hand.kings_held));
  if (!(rules.king_played && rules.king_held) || (held && !countsKingsHeld(rules))) return null;
  return Math.max(0, OF_A_RANK - held - sum(hands.map((hand) => hand.kings_played)));
}

/**
 * What looks forgotten, but never blocks a save.
 * @type {(facts: Facts, deal: Deal) => Fault[]}
 */
export function doubts(facts, deal) {
  if (facts.winner === null) return [];
  const found = [];
  const missing = kingsMissing(facts, deal);
  if (missing) found.push({ code: `missing_${missing}` });
  if (deal.rules.comet_played && facts.comet === "none" && !leftOver(deal)) {
    found.push({ code: "comet_was_dealt" });
  }
  return found;
}

/**
 * What this deal asks for, of those who are in it.
 * @type {(facts: Facts, deal: Deal) => Facts}
 */
export function within(facts, { seats, rules }) {
  const kept = { ...facts, hands: facts.hands.filter((hand) => seats.includes(hand.seat)) };
  if (kept.winner && !seats.includes(kept.winner)) kept.winner = null;
  if (kept.comet_seat && !seats.includes(kept.comet_seat)) {
    kept.comet = null;
    kept.comet_seat = null;
  }
  return asAsked(kept, rules);
}

/**
 * Those that come out face up, as their ranks and suits.
 * @param {Deal} deal
 */
export function cardsTakenOut(deal) {
  const spare = [..."76"].flatMap((rank) => [..."♣♠♥♦"].map((suit) => ({ rank, suit })));
  return [{ rank: "8", suit: "♦" }, ...spare.slice(0, setsCardsAside(deal) ? 0 : leftOver(deal))];
}
