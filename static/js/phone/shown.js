// The game that the table page shows, and asking the server for news of it.

import { ask, connection } from "../connection.js";
import { byId } from "../fill.js";
import { reload } from "../leaving.js";
import { showing } from "./address.js";
import { Keeper } from "./keeper.js";
import { isGameId } from "./outbox.js";
import { changed, outbox, signal } from "./phone.js";
import { gameUrl } from "./sender.js";

export const form = /** @type {HTMLFormElement} */ (byId("round"));
export const keeper = new Keeper(outbox, form.token.value.replace(/-.*/, "-"));
/** @type {View | null} The open page goes on, even once the phone has forgotten its game. */
export let shown = null;
let isPolling = false;

export function lookAgain() {
  showing.game = outbox.idOf(showing.game);
  shown = keeper.view(showing.game) ?? shown;
}

/** The game and the round that the form is about. A correction may be of another game's round. */
export function onTheForm() {
  const [, number, key] = showing.panel.match(/^round-(\d+)\.?(.*)/) ?? [];
  const view = /** @type {View} */ ((key && keeper.view(key)) || shown);
  return { view, entering: keeper.entering(view, view.sheet.rounds[Number(number) - 1]) };
}

export async function poll() {
  const isInOldLanguage = ![document.documentElement.lang, ""].includes(connection.language);
  if (isInOldLanguage && !outbox.store.memory.size) reload();
  const id = showing.game;
  if (isPolling || !isGameId(id) || outbox.waiting(id).length) return;
  const [asked, stored] = [outbox.game(id), byId("latest").dataset];
  const version = stored.game === id && stored.version === asked?.version ? stored.version : "";
  isPolling = true;
  const url = gameUrl(id, `news/?version=${version}`);
  const reply = await ask("poller", url, undefined, () => showing.game === id);
  isPolling = false;
  signal.isDead = reply?.status === 404;
  if (signal.isDead) outbox.forgetTableOf(id);
  if (signal.isDead && !shown) reload();
  // A panel acts on the game as it showed it, and the server compares that with the news.
  const isHeld = shown && !["", "big", "waiting", "tonight", "another"].includes(showing.panel);
  if (reply?.game && !isHeld) keeper.hear(reply.game, asked);
  // A phone that shows a result joins the game that has just begun.
  const next = outbox.game(id)?.next;
  if (next && asked && next !== asked.next && showing.game === id && !isHeld) showing.game = next;
  changed();
}
