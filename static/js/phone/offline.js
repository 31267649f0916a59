// Keeps the table page, with no game in it, where the browser finds it with no server in reach:
// for the service worker, or over plain HTTP, which allows none, in the browser's own cache.

import { ask } from "../connection.js";
import { leaving } from "../leaving.js";
import { changed, outbox } from "./phone.js";

export const PLAY = "/play/";
export const NEW_GAME = "/games/new/";
const KEPT = "commit";

/** A login page must not be kept in its place. @type {(page: string, options?: RequestInit) => Promise<Response>} */
async function fetchOurs(page, options) {
  const response = await fetch(page, options);
  if (response.ok && response.headers.has("Commit-Scorekeeper")) return response;
  throw new Error(`${page} is not ours`);
}

/** @type {(files: string[], pages: string[]) => Promise<void>} */
async function keepForTheWorker(files, pages) {
  await navigator.serviceWorker.register("/service-worker.js");
  await navigator.serviceWorker.ready;
  const cache = await caches.open(KEPT);
  const held = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  // The files come first, so that no kept page ever lacks one.
  await cache.addAll(files.filter((file) => !held.includes(file)));
  for (const page of pages) await cache.put(page, await fetchOurs(page));
  for (const path of held) if (![...files, ...pages].includes(path)) await cache.delete(path);
}

/** @type {(files: string[], pages: string[]) => Promise<void>} */
async function keepInTheBrowsersCache(files, pages) {
  await Promise.all(files.map(async (file) => (await fetch(file)).blob()));
  for (const page of pages) {
    await (await fetchOurs(page, { cache: "reload", headers: { "Commit-Keep": "1" } })).blob();
  }
}

/** Brings the phone's copy of a table up to date. Gives the files to keep. @param {string} table */
export async function hearOfTable(table) {
  const { files, table: news } = (await ask("keeper", `${PLAY}files/?table=${table}`)) ?? {};
  if (!news) return;
  outbox.learnTable(news);
  changed();
  return files;
}

/** `game` is the address of the game that is showing. @type {(table: string, game?: string) => Promise<void>} */
export async function keepForNoSignal(table, game) {
  const files = await hearOfTable(table);
  if (!files) return;
  const keeping = navigator.serviceWorker
    ? keepForTheWorker(files, [PLAY, game ? `${game}rules/` : "/how-to-play/"])
    : keepInTheBrowsersCache(files, [PLAY, "/", ...(game ? [game] : [])]);
  // The signal may go at any moment, and a browser may forbid workers. What was kept stays.
  await keeping.then(() => outbox.store.set("commit kept", game ?? PLAY)).catch(() => {});
}

/** @param {URL} url */
leaving.withoutServer = async ({ pathname, href }) => {
  const [, id = ""] = pathname.match(/^\/games\/(\w+)\/$/) ?? [];
  const isGame = [PLAY, NEW_GAME].includes(pathname) || outbox.game(id);
  if (isGame && outbox.store.get("commit kept")) {
    if (id) outbox.store.set("commit showing", id);
    location.assign(pathname === NEW_GAME ? `${PLAY}#another` : id ? PLAY : href);
    return true;
  }
  const page = href.replace(/\?table=\w+$/, "");
  const kept = navigator.serviceWorker && (await caches.match(page).catch(() => null));
  if (kept) location.assign(href);
  return Boolean(kept);
};
