// Why an entry can't follow a sheet: the twin of the `faults` of scoring.rules.entries, for the
// entries that a panel can make. The server checks the rest. It is pure.

import { expected, nextDeal, PLAYERS_IN_A_ROUND, winnersOf } from "./replay.js";
import { DECK, forChips } from "./rules.js";

const PLAYERS_IN_A_GAME = 24;
const LARGEST = 1_000_000;

/** @type {(code: string, values?: Fault["values"]) => Fault} */
export const fault = (code, values) => ({ code, values });

/** @type {(rules: Rules, players: number, was?: Rules) => Fault | undefined} */
export function rulesFault(rules, players, was) {
  if (rules.king_held_per === "round" && (forChips(rules) || rules.king_held_to !== "winner")) {
    return fault("kings_once_a_round");
  }
  const most = Math.floor(DECK / players);
  const isTooLarge = rules.hand_size !== was?.hand_size && rules.hand_size > most;
  return isTooLarge ? fault("hand_size_too_large", { players, most }) : undefined;
}

/** @type {(sheet: Sheet, entry: Entry & {kind: "joined"}, name: string) => Fault | undefined} */
function joiningFault(sheet, { seat, score, after }, name) {
  const most = sheet.rules.target ? sheet.rules.target - 1 : LARGEST;
  if (after !== null && !expected(sheet).includes(after)) return fault("no_such_seat");
  if (nextDeal(sheet).seats.includes(seat)) return fault("playing_already", { name });
  if (seat > PLAYERS_IN_A_GAME) return fault("game_full", { most: PLAYERS_IN_A_GAME });
  if (new Set([...expected(sheet), seat]).size > PLAYERS_IN_A_ROUND) {
    return fault("round_full", { most: PLAYERS_IN_A_ROUND });
  }
  if (score && sheet.order.includes(seat)) return fault("comes_back_with_total", { name });
  return score > most ? fault("starting_score_range", { least: 0, most }) : undefined;
}

/** @type {(sheet: Sheet, entry: Entry, names: Names) => Fault | undefined} */
export function faultOf(sheet, entry, names) {
  const playing = nextDeal(sheet).seats;
  const needsPlay = ["joined", "sat_out", "left", "reseated", "ended"].includes(entry.kind);
  if (needsPlay && winnersOf(sheet)) return fault("over_already");
  switch (entry.kind) {
    case "joined":
      return joiningFault(sheet, entry, names[entry.seat]);
    case "sat_out":
    case "left":
      if (!sheet.order.includes(entry.seat) || sheet.absent[entry.seat] === "left") {
        return fault("not_at_table", { name: names[entry.seat] });
      }
      if (playing.filter((seat) => seat !== entry.seat).length < 2) return fault("too_few_left");
      return undefined;
    case "reseated":
      return playing.includes(entry.dealer) ? undefined : fault("dealer_not_dealt_in");
    case "rules_changed":
      return rulesFault(entry.rules, playing.length, sheet.rules);
    case "reopened":
      return sheet.ended ? undefined : fault("not_ended_by_hand");
    default:
      return undefined;
  }
}
