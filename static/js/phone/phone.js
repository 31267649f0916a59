// This page's outbox and sender, the clock that keeps them going, and the line that says how it is.

import { ask, connection, whyDown } from "../connection.js";
import { byId, fill } from "../fill.js";
import { leaving } from "../leaving.js";
import { Store } from "../storage.js";
import { say } from "../words.js";
import { Outbox } from "./outbox.js";
import { Sender } from "./sender.js";
import { upgrade } from "./upgrade.js";

const EVERY_MS = 1500;
// With good signal a post is gone before this, and nothing need be said of it.
const MOMENT_MS = 1200;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {(() => void)[]} */
const listeners = [drawSignal];

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  for (const listener of listeners) listener();
}

export const outbox = new Outbox(new Store(() => localStorage));
export const sender = new Sender(outbox, ask, changed);
/** The table page sets this, for a game that the server no longer shows. */
export const signal = { isDead: false };

/** Whether something has waited long enough to be worth a word. */
export function isLate() {
  const [first] = outbox.waiting();
  const isHeld = connection.isDown || sender.heldUp.has(first?.game);
  return Boolean(first) && (isHeld || Math.abs(Date.now() - first.at) > MOMENT_MS);
}

/** A browser may clear the storage of a site that is not used for a week. */
export const hasWaitedADay = () => Date.now() - outbox.waiting()[0]?.at > DAY_MS;

function wording() {
  if (sender.questioned() && !connection.isDown) return say("needs_answer");
  const isStuck = outbox.waiting().some((item) => sender.heldUp.has(item.game));
  let state = connection.isDown ? whyDown() : isStuck ? "not_sent" : "sending";
  if (state !== "sending" && hasWaitedADay()) state = "waited_a_day";
  if (isLate()) return say("waiting_count", { state: say(state), n: outbox.waiting().length });
  if (connection.isDown) return say(state);
  return signal.isDead ? say("link_is_dead") : "";
}

function drawSignal() {
  const text = wording();
  if (byId("signal").hidden !== !text) byId("signal").hidden = !text;
  fill(byId("signal"), { signal: text });
}

/** Runs `work` now and then, and as soon as the page or the signal is back. @param {() => void} work */
export function regularly(work) {
  const ifSeen = () => document.hidden || work();
  setInterval(ifSeen, EVERY_MS);
  document.addEventListener("visibilitychange", ifSeen);
  addEventListener("online", ifSeen);
  addEventListener("pageshow", ifSeen);
}

sender.csrf = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
byId("signal").setAttribute("href", "/play/#waiting");
upgrade(outbox);
leaving.isFragile = () => outbox.isFragile();
// So that the next page counts the round that was saved a moment ago.
leaving.before = () => Promise.race([sender.send(), new Promise((go) => setTimeout(go, 2000))]);

regularly(() => {
  if (!outbox.waiting().length) return;
  changed();
  sender.send();
});
addEventListener("storage", () => {
  outbox.memo.clear();
  changed();
});
addEventListener("beforeunload", (event) => outbox.isFragile() && event.preventDefault());
