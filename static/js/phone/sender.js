// Sends what waits in order, each post to its own route, until the server has answered for it.

import { begins, isGameId } from "./outbox.js";

const AT_ONCE = 250;

/** @type {(id: string, route?: string) => string} */
export const gameUrl = (id, route = "") => `/games/${id}/${route}`;

/** @type {(item: Item) => string} */
const withAge = ({ query, token, at }) => `${query}&token=${token}&age=${(Date.now() - at) / 1000}`;

export class Sender {
  /**
   * @param {import("./outbox.js").Outbox} outbox
   * @param {Ask} ask
   * @param {() => void} changed
   */
  constructor(outbox, ask, changed) {
    this.outbox = outbox;
    this.ask = ask;
    this.changed = changed;
    this.csrf = "";
    /** Whether this page has room for an answer's parts and its question. */
    this.showsAnswers = false;
    /** The version of the game whose stored rounds the page shows. */
    this.drawn = () => "";
    /** @type {Map<string, HeldUp>} By game: why the server takes no more of it. */
    this.heldUp = new Map();
    /** @type {Promise<void> | null} */
    this.sending = null;
  }

  /** Ends when nothing more can be sent for now. */
  send() {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = null;
    });
    return this.sending;
  }

  async sendAll() {
    const tried = new Set();
    for (;;) {
      const first = this.outbox
        .waiting()
        .find(({ game, token }) => !tried.has(game) && (isGameId(game) || game === token));
      const reply = first && (await this.deliver(first));
      if (first) this.changed();
      if (!first || !reply) return;
      if (reply.status !== 200 || !reply.answered?.length) tried.add(first.game);
    }
  }

  /** The game whose question is shown: one at a time, the earliest first. */
  questioned() {
    const item = this.outbox.waiting().find((item) => {
      const held = this.heldUp.get(item.game);
      // Another tab may have settled it. One that leaves out a later post is first drawn again.
      return held?.question && held.token === item.token && held.count >= this.runFrom(item).length;
    });
    const heldUp = item && this.heldUp.get(item.game);
    return item && heldUp && !this.outbox.answer(item.token) ? { item, heldUp } : null;
  }

  /** It waits with the posts, so that no reload or other tab asks again. @param {string} choice */
  answer(choice) {
    const asked = this.questioned();
    const question = asked?.heldUp.question;
    if (question) this.outbox.keepAnswer(asked.item.token, { question, choice });
    return this.send();
  }

  /** The posts that go in one request. @param {Item} first */
  runFrom(first) {
    const key = begins(first) ? first.token : first.game;
    const behind = this.outbox.waiting(key).filter(({ token }) => token !== first.token);
    const untilRematch = behind.findIndex(begins) + 1 || AT_ONCE;
    return [first, ...behind].slice(0, Math.min(untilRematch, AT_ONCE));
  }

  /** @param {Item} first */
  async deliver(first) {
    if (!this.csrf) this.csrf = (await this.ask("sender", "/play/files/"))?.csrf ?? "";
    if (!this.csrf) return null;
    const held = this.heldUp.get(first.game);
    const answer = this.outbox.answer(first.token);
    const run = this.runFrom(first);
    const fields = new URLSearchParams(withAge(first));
    for (const item of run.slice(1)) fields.append("then", `${item.route}?${withAge(item)}`);
    fields.set("csrfmiddlewaretoken", this.csrf);
    fields.set("version", this.drawn());
    if (held?.question && this.showsAnswers) fields.set("question", held.question);
    if (answer) fields.set("question", answer.question);
    if (answer) fields.set("answer", answer.choice);

    const url = first.route === "new/" ? "/games/new/" : gameUrl(first.game, first.route);
    const asked = this.outbox.game(first.game);
    const isNext = () => [first.game, undefined].includes(this.questioned()?.item.game);
    const reply = await this.ask("sender", `${url}?waiting`, fields, ({ question }) =>
      Boolean(this.showsAnswers && (!question || isNext())),
    );
    // The game has changed since the question was asked, so its answer no longer holds.
    if (
      reply?.question &&
      answer &&
      this.outbox.answer(first.token)?.question === answer.question
    ) {
      this.outbox.keepAnswer(first.token, null);
    }
    if (reply) this.hear(reply, run, asked, isNext());
    return reply;
  }

  /** @type {(reply: Reply, run: Item[], asked: Game | null, isShown: boolean) => void} */
  hear({ status, text, answered = [], began, game, question }, run, asked, isShown) {
    const [first] = run;
    const held = this.heldUp.get(first.game);
    if (status === 403) this.csrf = "";
    if (game) this.outbox.learn(game, asked);
    if (began) this.outbox.begun(first, began);
    for (const token of answered) this.outbox.remove(token);
    const [token, count] = [run[answered.length]?.token, run.length - answered.length];
    // A question that is showing comes again without its text.
    if (question && question === held?.question) {
      held.count = Math.max(held.count, count);
      return;
    }
    this.heldUp.delete(first.game);
    if (status === 200 || (question && !isShown)) return;
    this.heldUp.set(began ?? first.game, { status, text, question, token, count });
  }
}
