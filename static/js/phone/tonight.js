// Tonight's games at a table as this phone has them, and what they add up to. It does not settle.

import { spelling } from "../names.js";
import { isolated, money, tableOf } from "../words.js";
import { begins } from "./outbox.js";
import { winnersOf } from "./replay.js";

const EVENING_GAP_MS = 6 * 60 * 60 * 1000;

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** When its evening was last played in, by this phone's clock. @param {View} view */
const playedAt = ({ game, waiting }) =>
  Math.max(game.heard - game.idle * 1000, ...waiting.map(({ at }) => at));

/** Stored or not, in the order in which they began. @type {(keeper: Keeper, table: string) => View[]} */
export const gamesAt = (keeper, table) =>
  keeper.outbox.once(`games at ${table}`, () => {
    const stored = keeper.outbox.games().sort((one, other) => one.began - other.began);
    const begun = keeper.outbox.waiting().filter(begins);
    const keys = [...stored.map(({ id }) => id), ...begun.map(({ token }) => token)];
    const views = [...new Set(keys.map((key) => keeper.outbox.idOf(key)))].map((key) =>
      keeper.view(key),
    );
    return views.flatMap((view) => (view?.game.table === table ? view : []));
  });

/** Those that no six idle hours part from now. @type {(keeper: Keeper, table: string) => View[]} */
export function tonightAt(keeper, table) {
  const views = gamesAt(keeper, table);
  const times = views.flatMap((view) => [playedAt(view), ...view.waiting.map(({ at }) => at)]);
  let since = Date.now();
  for (const time of times.sort((one, other) => other - one)) {
    if (since - time <= EVENING_GAP_MS) since = Math.min(since, time);
  }
  return views.filter((view) => playedAt(view) >= since);
}

/** As scoring.words.currencies.currency_key. @param {string} sign */
function currencyOf(sign) {
  const key = sign.toLowerCase().replace(/[. ]/g, "");
  return tableOf("currencies")[key] ?? key;
}

/** Each player's games won and net in money, the best first. @param {View[]} views */
export function tally(views) {
  /** @type {Map<string, Player & {won: number, nets: Map<string, bigint>}>} */
  const rows = new Map();
  /** @type {Map<string, {sign: string, whole: boolean}>} */
  const units = new Map();
  for (const { game, sheet, players } of views) {
    const { chip_cents, sign } = sheet.stakes;
    const unit = currencyOf(sign);
    const { whole = true } = units.get(unit) ?? {};
    if (chip_cents) units.set(unit, { sign, whole: whole && chip_cents % 100 === 0 });
    for (const seat of sheet.order) {
      const chips = sheet.totals[seat] - (game.carried[seat] ?? 0);
      // They left this game on an earlier evening.
      if (seat in game.carried && sheet.absent[seat] === "left" && !chips) continue;
      const [player, key] = [players[seat - 1], spelling(players[seat - 1].name)];
      const row = rows.get(key) ?? { ...player, won: 0, nets: new Map() };
      row.nets.set(unit, (row.nets.get(unit) ?? 0n) + BigInt(chips) * BigInt(chip_cents));
      row.won += Number(winnersOf(sheet)?.includes(seat) ?? false);
      rows.set(key, row);
    }
  }
  const [main = ""] = units.keys();
  const richer = (/** @type {{nets: Map<string, bigint>}} */ { nets }) =>
    Number(nets.get(main) ?? 0);
  return [...rows.values()]
    .sort((one, other) => richer(other) - richer(one) || other.won - one.won)
    .map(({ nets, ...row }) => ({
      ...row,
      name: isolated(row.name),
      net: [...units]
        .map(([unit, { sign, whole }]) => money(nets.get(unit) ?? 0n, sign, whole))
        .join(" "),
    }));
}
