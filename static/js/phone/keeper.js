// A game as this phone has it, and what a keeper does to it. It draws nothing.
//
//   what the phone shows = replay(the game as the server last sent it + the outbox)

import { called } from "../names.js";
import { dealIn, factsIn, fieldsOf, openingIn, play, read } from "./forms.js";
import { begins, randomHex, roundsIn } from "./outbox.js";
import { nextDeal, rematchOf, replay } from "./replay.js";
import { handSize, NO_FACTS, scored, within } from "./rules.js";

/**
 * The round that these taps say. A count tapped for the winner stays among the taps, in case the
 * winner was a slip.
 * @type {(taps: URLSearchParams, deal: Deal) => Round}
 */
function roundIn(taps, deal) {
  const facts = factsIn(taps);
  for (const hand of facts.hands) {
    if (hand.seat === facts.winner || hand.cards_left > handSize(deal)) hand.cards_left = 0;
  }
  return scored(within(facts, deal), deal);
}

/** Stands in links for the evening of a game that the server has not heard of. */
const NO_ID = "2".repeat(16);
/** The server will put such a game after all that it has. */
const AFTER_ALL_STORED = 2 ** 50;
const NOT_STORED = {
  portable_id: "",
  is_demo: false,
  version: "",
  read_at: 0,
  entries: 0,
  idle: 0,
  carried: {},
  undone: null,
  pencil: /** @type {Game["pencil"]} */ (["", 0]),
  next: "",
  paid_for: false,
};

export class Keeper {
  /**
   * @param {import("./outbox.js").Outbox} outbox
   * @param {string} mark Begins this browser's tokens, and tells its rounds from another's.
   */
  constructor(outbox, mark) {
    this.outbox = outbox;
    this.mark = mark;
    /** The game whose next round another phone saved while this one had taps for it. */
    this.overtaken = "";
  }

  /** `key` is a game's id, or the token of the post that begins it. @type {(key: string) => View | null} */
  view(key) {
    const id = this.outbox.idOf(key);
    return this.outbox.once(`view ${id}`, () => {
      const game = this.outbox.game(id) ?? this.begunBy(id);
      return game && this.played(game, this.outbox.waiting(id));
    });
  }

  /** @type {(game: Game, items: Item[]) => View} */
  played(game, items) {
    const [steps, players] = [replay([], game.log), [...game.players]];
    // A page may bring an entry whose answer was lost.
    const stored = new Set(game.log.map((entry) => entry.token));
    const waiting = items.filter((item) => !begins(item) && !stored.has(item.token));
    const known = this.outbox.table(game.table).players;
    const undone = waiting
      .flatMap((item) => play(item, steps, players, known) ?? [])
      .filter(({ entry }) => stored.has(entry.token));
    return { game, players, steps, sheet: steps[steps.length - 1].sheet, waiting, undone };
  }

  /** The game that a waiting post begins. @type {(token: string) => Game | null} */
  begunBy(token) {
    const item = this.outbox.waiting().find((one) => one.token === token);
    if (!item) return null;
    const when = { order: AFTER_ALL_STORED + item.order, began: item.at / 1000, heard: item.at };
    const anew = { id: token, seen: token, ...when, ...NOT_STORED };
    if (item.route === "new/") {
      const fields = new URLSearchParams(item.query);
      const table = fields.get("table") ?? "";
      const [players, opening] = openingIn(fields, this.outbox.table(table).players);
      return { ...anew, table, session: NO_ID, players, log: [opening] };
    }
    const game = this.view(item.game)?.game;
    if (!game) return null;
    const earlier = this.outbox.waiting(item.game).filter(({ order }) => order < item.order);
    const { sheet, players } = this.played(game, earlier);
    const [seats, log] = rematchOf(sheet);
    return { ...game, ...anew, log, players: seats.map((seat) => players[seat - 1]) };
  }

  /** So that a new name is the same player in the next game. @type {(id: string, players: Player[]) => void} */
  meet(id, players) {
    const table = this.outbox.table(id);
    const unknown = players.filter(({ name }) => !called(table.players, name));
    const offered = unknown.map((player) => ({ ...player, is_offered: true }));
    if (offered.length)
      this.outbox.keepTable({ ...table, players: [...table.players, ...offered] });
  }

  /** A panel's form. Gives the reason if it can't be. @type {(view: View, route: string, fields: URLSearchParams) => Fault | undefined} */
  submit(view, route, fields) {
    const known = this.outbox.table(view.game.table).players;
    const { entries, players, fault } = read(route, fields, view.sheet, view.players, known);
    this.meet(view.game.table, players);
    if (entries.length) this.post(view, route, fields);
    return fault;
  }

  /** Starts a game, and gives its key. The fields name the table and every rule. @param {URLSearchParams} fields */
  start(fields) {
    const [table, token] = [fields.get("table") ?? "", this.mark + randomHex()];
    this.meet(table, openingIn(fields, this.outbox.table(table).players)[0]);
    this.outbox.add({ token, game: token, route: "new/", query: String(fields) });
    return token;
  }

  /** Only a post that the server has refused may change. @type {(item: Item, fields: Iterable<[string, string]>) => void} */
  mend(item, fields) {
    const query = new URLSearchParams(item.query);
    for (const [name, value] of fields) query.set(name, value);
    this.outbox.add({ ...item, query: String(query) });
  }

  /**
   * News of a game. What waits, and taps for a round that another phone has saved, follow the game
   * as it was, so that stays until the server has compared them.
   * @type {(game: Game, asked?: Game | null) => void}
   */
  hear(game, asked) {
    const view = this.view(game.id);
    const isPassed =
      view && roundsIn(game) > view.sheet.rounds.length && !this.isMine(game.pencil[0]);
    this.overtaken = isPassed && !this.entering(view).isBlank ? game.id : "";
    if (!view || !(view.waiting.length || this.overtaken)) this.outbox.learn(game, asked);
  }

  /** @param {string} token */
  isMine(token) {
    // The second release's pages made up a mark of their own.
    const marks = [this.mark, `k${this.outbox.store.get("commit keeper")}-`];
    return marks.some((mark) => token.startsWith(mark)) || !/^k\w{8}-/.test(token);
  }

  /** Whether the score is kept on another phone. @param {View} view */
  follows(view) {
    const [token, seconds] = view.game.pencil;
    const isIdle = Date.now() - view.game.heard > seconds * 1000;
    const isTaken = this.outbox.store.get("commit pencil") === token;
    if (isIdle || isTaken || this.isMine(token) || view.waiting.length) return false;
    return this.outbox.taps(view.game.id, view.sheet.rounds.length + 1) === null;
  }

  /** It holds until the other phone enters another round. @param {View} view */
  takePencil({ game }) {
    this.outbox.store.set("commit pencil", game.pencil[0]);
  }

  /** The round on the form: the next, or an `old` one. @type {(view: View, old?: Round) => Entering} */
  entering({ game, sheet, waiting }, old) {
    const slot = old?.token ?? sheet.rounds.length + 1;
    const kept = new URLSearchParams(this.outbox.taps(game.id, slot) ?? "none");
    const was = old && String(fieldsOf(old.facts));
    const undone = waiting.length ? null : game.undone;
    // Taps for a correction are good only while the round is as it was.
    const hasTaps = !kept.has("none") && (!old || kept.get("was") === was);
    const taps = hasTaps ? kept : fieldsOf(old?.facts ?? undone ?? NO_FACTS);
    if (was !== undefined) taps.set("was", was);
    if (!hasTaps && !old && undone) taps.set("undone", "1");
    const deal = old ? dealIn(taps, old, sheet) : nextDeal(sheet);
    const round = roundIn(taps, deal);
    const isBlank = String(fieldsOf(round.facts)) === String(fieldsOf(within(NO_FACTS, deal)));
    return { slot, taps, round, old, isBlank: isBlank && !old, hasTaps };
  }

  /** @type {(view: View, entering: Entering) => void} */
  keepTaps({ game }, { slot, taps }) {
    this.outbox.keepTaps(game.id, slot, String(taps));
  }

  /** Of a round that has no faults. @type {(view: View, entering: Entering) => void} */
  save(view, { slot, round: { facts, deal }, old }) {
    const fields = fieldsOf(facts);
    fields.set("round", String(deal.number));
    if (old) {
      for (const seat of deal.seats) fields.append("dealt", String(seat));
      fields.set("ante", String(deal.rules.ante));
    }
    this.post(view, old ? `rounds/${deal.number}/` : "rounds/", fields, old);
    this.outbox.keepTaps(view.game.id, slot, null);
    this.overtaken = "";
  }

  /** For a round that the server has refused. @type {(item: Item, view: View, entering: Entering) => void} */
  mendRound(item, view, { slot, round }) {
    const fields = fieldsOf(round.facts);
    fields.set("seen", new URLSearchParams(item.query).get("seen") ?? "");
    this.outbox.add({ ...item, query: String(fields) });
    this.outbox.keepTaps(view.game.id, slot, null);
  }

  /** Takes back the latest change, or the last `round`, whose taps return. @type {(view: View, round?: Round) => void} */
  undo(view, round) {
    const { kind } = view.steps[view.steps.length - 1].entry;
    const taken = round ?? (kind === "recorded" ? view.sheet.rounds.slice(-1)[0] : undefined);
    const fields = new URLSearchParams(taken ? `round=${taken.deal.number}` : { kind });
    this.post(view, "undo/", fields, taken);
    if (!taken) return;
    this.outbox.keepTaps(view.game.id, taken.deal.number, `${fieldsOf(taken.facts)}&undone=1`);
  }

  /**
   * Puts a form's post in the outbox, and gives its token. It says what it follows, which round it
   * is `about`, and what this phone showed, since another keeper may have seated people otherwise.
   * @type {(view: View, route: string, fields: URLSearchParams, about?: Round) => string}
   */
  post({ game, players, sheet, waiting }, route, fields, about) {
    const shown = [players.map(({ name }) => name), nextDeal(sheet).seats, sheet.rules];
    fields.set("seen", waiting[waiting.length - 1]?.token ?? game.seen);
    fields.set("shown", JSON.stringify(shown));
    if (about) fields.set("of", String(about.token));
    const token = this.mark + randomHex();
    this.outbox.add({ token, game: game.id, route, query: String(fields) });
    return token;
  }
}
