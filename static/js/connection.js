// Asking the server, through htmx. A login page, a timeout and a dead link are not answers.

import { byId, dataOf } from "./fill.js";
import { learnWords } from "./words.js";

learnWords(dataOf("words"), document.documentElement.lang);

/** `language` is that of the latest answer. */
export const connection = { isDown: false, language: "" };

/** @type {(event: Event) => XMLHttpRequest} */
const xhrOf = (event) => /** @type {CustomEvent} */ (event).detail.xhr;

/** @type {(xhr: XMLHttpRequest) => boolean} */
const isOurs = (xhr) => Boolean(xhr.getResponseHeader("Commit-Scorekeeper"));

document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!isOurs(xhrOf(event))) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  connection.isDown = !isOurs(xhrOf(event));
  if (connection.isDown) return;
  connection.language = xhrOf(event).getResponseHeader("Content-Language") ?? "";
});

// How long a tap may still last after each of these. Not every press ends in a click.
const TAP_MS = { pointerdown: 2000, pointerup: 300, pointercancel: 0, click: 0 };
let tapEnds = 0;
for (const [name, ms] of Object.entries(TAP_MS)) {
  const note = () => {
    tapEnds = performance.now() + ms;
  };
  addEventListener(name, note, true);
}

/** The key of the words for why there is no answer. */
export const whyDown = () =>
  navigator.onLine ? `no_${document.body.dataset.server}` : "no_signal";

/**
 * htmx takes one request at a time from each `asker`, an element of every page. It swaps in the
 * parts of the answer if `shows` says so. That waits for a tap under way, which would be lost if
 * what is under the finger were drawn anew.
 * @type {Ask}
 */
export async function ask(asker, url, fields, shows = () => false) {
  const source = byId(asker);
  let reply = /** @type {Reply | null} */ (null);
  let hasParts = false;
  /** @param {Event} event */
  function hear(event) {
    const { status, responseText: text } = xhrOf(event);
    const [, data = "{}"] = text.match(/id="answer"[^>]*>([^<]*)/) ?? [];
    reply = { ...JSON.parse(data), status, text };
    hasParts = /** @type {CustomEvent} */ (event).detail.shouldSwap;
    event.preventDefault();
  }
  const values = new FormData();
  for (const [name, value] of fields ?? []) values.append(name, value);
  source.addEventListener("htmx:beforeSwap", hear);
  await htmx.ajax(fields ? "post" : "get", url, { source, target: source, values }).catch(() => {});
  source.removeEventListener("htmx:beforeSwap", hear);
  while (performance.now() < tapEnds) await new Promise((go) => setTimeout(go, 20));
  if (reply && hasParts && shows(reply)) htmx.swap(source, reply.text, { swapStyle: "none" });
  return reply;
}
