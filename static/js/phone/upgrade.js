// Takes over the rounds and taps that earlier releases left on a phone, as posts and taps.

import { fieldsOf } from "./forms.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */
/** @typedef {[string, string][]} Taps */

/** @param {Outbox} outbox */
export function upgrade(outbox) {
  const { store } = outbox;
  /** @type {(prefix: string, take: (value: any, key: string[]) => void) => void} */
  function each(prefix, take) {
    const found = store.keys(prefix).map((key) => ({ key, value: store.get(key) }));
    for (const { key, value } of found.sort((a, b) => a.value?.order - b.value?.order)) {
      if (value) take(value, key.split(" "));
      store.forget(key);
    }
  }
  each("outbox ", (save, [, game]) => takeSave(outbox, game, save));
  each("draft ", (draft, [, game, slot]) => takeDraft(outbox, game, Number(slot), draft));
  each("commit item ", (item) => takeItem(outbox, item));
  each("commit game ", () => {});
}

/** The second release's. It named rounds by their numbers. @type {(outbox: Outbox, item: any) => void} */
function takeItem(outbox, item) {
  const { token, kind, at, number, facts, of, was } = item;
  const [game, fields] = [outbox.idOf(item.game), fieldsOf(facts)];
  if (kind === "taps") return outbox.keepTaps(game, item.correcting ? "" : number, String(fields));
  if (item.answer?.choice === "discard") return;
  fields.set("seen", kind === "round" ? `round:${number}` : (of ?? item.follows));
  if (item.rules) {
    fields.set("shown", JSON.stringify([[], Object.keys(item.players).map(Number), item.rules]));
  }
  if (kind === "undo" && was) fields.set("kind", "corrected");
  else if (of) fields.set("of", of);
  for (const seat of item.seats ?? []) fields.append("dealt", seat);
  if (item.ante !== undefined) fields.set("ante", item.ante);
  if (item.doubtful) fields.set("ask", "1");
  const route = { round: "rounds/", correct: `rounds/${number}/` }[String(kind)] ?? `${kind}/`;
  outbox.add({ token, game, route, query: String(fields), at });
}

/**
 * The first release's: a request, and in `rounds` its taps and those of each later Save.
 * @type {(outbox: Outbox, game: string, save: any) => void}
 */
function takeSave(outbox, game, { url, fields, rounds, at, draft: draftKey }) {
  const first = new URLSearchParams(fields);
  const [token, route] = [first.get("token") ?? "", url.split("/").slice(3).join("/")];
  first.delete("token");
  outbox.add({ token, game, route, query: String(first), at });
  for (const [place, taps] of rounds.slice(1).entries()) {
    const later = new URLSearchParams(taps);
    // The form kept its taps, so the same winner again may have been meant as a correction.
    const isSame = later.get("winner") === new URLSearchParams(rounds[place]).get("winner");
    if (isSame && route === "rounds/") later.set("ask", "1");
    later.set("seen", place ? `${token}-${place - 1}` : token);
    outbox.add({ token: `${token}-${place}`, game, route, query: String(later), at });
  }
  const draft = outbox.store.get(draftKey);
  outbox.store.forget(draftKey);
  const isSaved = JSON.stringify(draft?.taps) === JSON.stringify(rounds[rounds.length - 1]);
  const number = Number(first.get("round")) + rounds.length;
  if (draft && route === "rounds/")
    takeDraft(outbox, game, number, isSaved ? { ...draft, taps: [] } : draft);
}

/**
 * The form's taps, and in `then` the sets that waited behind them. Each goes to a round's form.
 * @type {(outbox: Outbox, game: string, number: number, draft: {taps?: Taps, then?: Taps[]}) => void}
 */
function takeDraft(outbox, game, number, { taps = [], then = [] }) {
  for (const [place, set] of [taps, ...then].filter((one) => number && one.length).entries()) {
    outbox.keepTaps(game, number + place, String(new URLSearchParams(set)));
  }
}
