// Where Rematch leads. The result may be an old one, in a tab that was left while play went on.

import { called } from "../names.js";
import { isGameId } from "./outbox.js";
import { expected, winnersOf } from "./replay.js";
import { tonightAt } from "./tonight.js";

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** Gives the key of the game to go on with. @type {(keeper: Keeper, result: View) => string} */
export function rematch(keeper, result) {
  const { game, sheet } = goneOnTo(keeper, result);
  if (!winnersOf(sheet)) return game.id;
  return keeper.post(result, "rematch/", new URLSearchParams({ after: game.id }));
}

/**
 * Of tonight's later games with any who played this one to its end: the last that is in play, or
 * else the last. With none it is this one. @type {(keeper: Keeper, result: View) => View}
 */
export function goneOnTo(keeper, result) {
  if (!winnersOf(result.sheet)) return result;
  const stayed = expected(result.sheet).map((seat) => result.players[seat - 1]);
  const later = tonightAt(keeper, result.game.table)
    .filter(({ game }) => game.order > result.game.order)
    .filter(({ players }) => players.some(({ name }) => called(stayed, name)))
    .sort((one, other) => other.game.order - one.game.order);
  const inPlay = later.find((view) => !winnersOf(view.sheet) && !hasLeftPlay(view, result));
  return inPlay ?? later.find((view) => winnersOf(view.sheet)) ?? result;
}

/**
 * Whether later news of the result shows that this game was deleted, or ended on another phone.
 * @type {(view: View, result: View) => boolean}
 */
function hasLeftPlay({ game, waiting }, result) {
  const areStored = isGameId(game.id) && !waiting.length && !result.waiting.length;
  return areStored && game.read_at < result.game.read_at && game.id !== result.game.next;
}
