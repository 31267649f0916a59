// A watcher's board polls through htmx. This says when it is out of date, and lets it rest.

import "./awake.js";
import "./leaving.js";
import { connection } from "./connection.js";
import { byId, fill } from "./fill.js";
import { say } from "./words.js";

const wake = () => document.body.dispatchEvent(new Event("awake"));

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { status } = /** @type {CustomEvent} */ (event).detail.xhr;
  const isDead = status === 404 && !connection.isDown;
  byId("signal").hidden = !connection.isDown && status < 300;
  fill(byId("signal"), { signal: say(isDead ? "link_is_dead" : "out_of_date") });
});

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
