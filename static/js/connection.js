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

/** The key of the words for why there is no answer. */
export const whyDown = () =>
  navigator.onLine ? `no_${document.body.dataset.server}` : "no_signal";

/**
 * htmx takes one request at a time from each `asker`, an element of every page. It swaps in the
 * parts of the answer if `shows` says so.
 * @type {Ask}
 */
export async function ask(asker, url, fields, shows = () => false) {
  const source = byId(asker);
  /** @type {Reply | null} */
  let reply = null;
  /** @param {Event} event */
  function hear(event) {
    const { status, responseText: text } = xhrOf(event);
    const [, data = "{}"] = text.match(/id="answer"[^>]*>([^<]*)/) ?? [];
    reply = { ...JSON.parse(data), status, text };
    if (reply && !shows(reply)) event.preventDefault();
  }
  const values = new FormData();
  for (const [name, value] of fields ?? []) values.append(name, value);
  source.addEventListener("htmx:beforeSwap", hear);
  const request = { source, target: source, swap: "none", values };
  await htmx.ajax(fields ? "post" : "get", url, request).catch(() => {});
  source.removeEventListener("htmx:beforeSwap", hear);
  return reply;
}
