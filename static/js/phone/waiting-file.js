// Saves what waits as a file, which any server that has the table can import.

import { download } from "../download.js";

/** @param {import("./outbox.js").Outbox} outbox */
export function saveToAFile(outbox) {
  const games = outbox.games().map(({ id, table, portable_id, seen, entries }) => ({
    id,
    table,
    portable_id,
    seen,
    entries,
  }));
  const text = JSON.stringify({ commit_waiting: 1, games, posts: outbox.waiting() });
  const name = `commit-waiting-${new Date().toISOString().slice(0, 10)}.json`;
  download(new File([text], name, { type: "application/json" }));
}
