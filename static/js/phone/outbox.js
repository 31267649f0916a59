// What this phone holds: the form posts that the server has not answered for, the games as the
// server last sent them, and taps that are not saved yet. Each has a key of its own, so that two
// tabs overwrite nothing.

import { called } from "../names.js";

const POST = "commit post ";
const GAME = "commit state ";
const TABLE = "commit table ";
const TAPS = "commit taps ";
const ANSWER = "commit answer ";
const BEGUN = "commit begun ";
const REVISION = "commit revision";
const GAMES_KEPT = 60;
// For how long the server says that a finished evening has been idle.
const DAY_SECONDS = 24 * 60 * 60;

/** @type {(key: string) => boolean} */
export const isGameId = (key) => /^[0-9a-f]{16}$/.test(key);

/** Whether it begins a game, which goes by its token until the server gives it an id. */
export const begins = (/** @type {Item} */ { route }) => ["rematch/", "new/"].includes(route);

/** How many are stored. @param {Game} game */
export const roundsIn = ({ log }) => log.filter(({ kind }) => kind === "recorded").length;

export function randomHex() {
  // randomUUID is missing over plain HTTP.
  const drawn = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  /** @param {import("../storage.js").Store} store */
  constructor(store) {
    this.store = store;
    /** @type {Map<string, any>} What has been read or worked out at this revision. */
    this.memo = new Map();
  }

  /**
   * Does `work` once until an item or a game changes, so that a tap costs the same however much
   * waits. @type {<T>(key: string, work: () => T) => T}
   */
  once(key, work) {
    const revision = this.store.get(REVISION);
    if (this.memo.get(REVISION) !== revision) this.memo = new Map([[REVISION, revision]]);
    if (!this.memo.has(key)) this.memo.set(key, work());
    return this.memo.get(key);
  }

  /** @type {(key: string, value: unknown) => void} */
  write(key, value) {
    if (value) this.store.set(key, value);
    else this.store.forget(key);
    this.store.set(REVISION, randomHex());
  }

  /** Oldest first, of one game or of all. @type {(game?: string) => Item[]} */
  waiting(game) {
    if (game)
      return this.once(POST + game, () => this.waiting().filter((one) => one.game === game));
    return this.once(POST, () =>
      this.store
        .keys(POST)
        .flatMap((key) => this.store.get(key) ?? [])
        .map((item) => ({ ...item, game: this.idOf(item.game) }))
        .sort((one, other) => one.order - other.order || (one.token < other.token ? -1 : 1)),
    );
  }

  /** @param {Omit<Item, "order" | "at"> & Partial<Item>} item */
  add(item) {
    const order = (this.waiting().slice(-1)[0]?.order ?? 0) + 1;
    this.write(POST + item.token, { at: Date.now(), order, ...item });
  }

  /** @param {string} token */
  remove(token) {
    this.store.forget(ANSWER + token);
    this.write(POST + token, null);
  }

  /**
   * The keeper's answer to a question about the run that begins with this post.
   * @type {(token: string) => {question: string, choice: string} | null}
   */
  answer(token) {
    return this.store.get(ANSWER + token);
  }

  /** @type {(token: string, answer: ReturnType<Outbox["answer"]>) => void} */
  keepAnswer(token, answer) {
    this.write(ANSWER + token, answer);
  }

  /** Whether something that waits would be lost with the page. */
  isFragile() {
    return this.waiting().some((item) => this.store.memory.has(POST + item.token));
  }

  /** @type {(key: string) => string} */
  idOf(key) {
    return isGameId(key) ? key : (this.store.get(BEGUN + key) ?? key);
  }

  /** The server has given an id to the game that this item began. @type {(item: Item, id: string) => void} */
  begun(item, id) {
    for (const key of this.store.keys(TAPS + item.token)) {
      this.store.set(key.replace(item.token, id), this.store.get(key));
      this.store.forget(key);
    }
    // Or it would be news, and take the keeper away from the result when they look at it again.
    const before = this.game(item.game);
    if (before) this.write(GAME + before.id, { ...before, next: id });
    this.write(BEGUN + item.token, id);
  }

  /** @type {(id: string) => Game | null} */
  game(id) {
    return this.once(GAME + id, () => this.store.get(GAME + id));
  }

  /** The latest heard of first. @returns {Game[]} */
  games() {
    const games = this.store.keys(GAME).flatMap((key) => this.game(key.slice(GAME.length)) ?? []);
    return games.sort((one, other) => other.read_at - one.read_at);
  }

  /**
   * Keeps what the server said of a game, unless something later has been heard. `asked` is the
   * game as it was known when the server was asked: an answer holds even if its clock went back.
   * @type {(game: Game, asked?: Game | null) => void}
   */
  learn(game, asked) {
    const known = this.game(game.id);
    if (known && known.read_at >= game.read_at && known.read_at !== asked?.read_at) return;
    this.write(GAME + game.id, { ...game, heard: Date.now() });
    if (!known) this.forget(this.games().slice(GAMES_KEPT));
  }

  /** @type {(id: string) => Table} */
  table(id) {
    return this.once(TABLE + id, () => this.store.get(TABLE + id) ?? { id, players: [] });
  }

  /** @param {Table} table */
  keepTable(table) {
    this.write(TABLE + table.id, table);
  }

  /**
   * What the server has sent of a table. Names that only this phone knows yet stay, and so does a
   * game that something waits for, or has taps for a round that another phone has saved.
   * @param {Table & {games: Game[]}} table
   */
  learnTable({ games, ...table }) {
    const own = this.waiting().length ? this.table(table.id).players : [];
    const unknown = own.filter(({ name }) => !called(table.players, name));
    this.keepTable({ ...table, players: [...table.players, ...unknown] });
    for (const game of games) {
      const known = this.game(game.id);
      const isPassed = known && roundsIn(game) > roundsIn(known);
      const isOvertaken = isPassed && this.store.keys(TAPS + game.id).length;
      if (!(known && (this.waiting(game.id).length || isOvertaken))) this.learn(game);
    }
    // It sends all of tonight's games. One that was heard of since may be newer than its answer.
    const tonights = games.filter(({ idle }) => idle < DAY_SECONDS).map(({ id }) => id);
    const readAt = Math.min(...games.map(({ read_at }) => read_at));
    for (const game of this.games()) {
      const isPast =
        game.table === table.id && !tonights.includes(game.id) && game.read_at < readAt;
      if (isPast && game.idle < DAY_SECONDS)
        this.write(GAME + game.id, { ...game, idle: DAY_SECONDS });
    }
  }

  /** For a game that the server no longer shows to this phone. @param {string} id */
  forgetTableOf(id) {
    const table = this.game(id)?.table;
    this.forget(this.games().filter((game) => game.table === table));
    if (!this.waiting().length) this.write(TABLE + table, null);
  }

  /** But never one that something waits for. @param {Game[]} games */
  forget(games) {
    for (const { id } of games.filter((game) => !this.waiting(game.id).length)) {
      for (const key of [GAME + id, ...this.store.keys(TAPS + id)]) this.write(key, null);
    }
  }

  /** `slot` is a round's number, or the token of one being corrected. @type {(game: string, slot: string | number) => string | null} */
  taps(game, slot) {
    return this.store.get(`${TAPS}${game} ${slot}`);
  }

  /** @type {(game: string, slot: string | number, query: string | null) => void} */
  keepTaps(game, slot, query) {
    if (query === null) this.store.forget(`${TAPS}${game} ${slot}`);
    else this.store.set(`${TAPS}${game} ${slot}`, query);
  }
}
