// Keeps a half-entered round on the phone, under its own game and round.
// A draft's `then` holds further sets of taps, which wait their turn behind it.
const drafts = {
  prefix: () => `draft ${byId("board").dataset.game} `,
  key: () => drafts.prefix() + byId("board").dataset.slot,

  keep() {
    const { after, review } = byId("board").dataset;
    const seen = review ?? byId("round").elements.seen.value;
    const earlier = pocket.get(this.key());
    const now = taps.withUndrawn(earlier?.taps ?? []);
    pocket.set(this.key(), { after, seen, taps: now, then: earlier?.then ?? [] });
    return now;
  },

  // With no taps left to offer, the draft is forgotten.
  replace(key, [first, ...then]) {
    pocket.set(key, first ? { ...pocket.get(key), taps: first, then } : null);
  },

  discard: (key) => drafts.replace(key, pocket.get(key)?.then ?? []),

  restore() {
    const { game, after, review, next } = byId("board")?.dataset ?? {};
    if (!game) return;
    this.followRefusal();
    const own = pocket.get(this.key());
    const fits = own && (own.after === after || review !== undefined);
    if (fits && byId("round") && !taps.same(own.taps, taps.read())) {
      taps.apply(own.taps);
      // A correction begun before someone else's must meet that one, not write over it.
      if (!next) byId("round").elements.seen.value = own.seen;
      htmx.trigger("#round", "outdated");
    }
    if (!next || review !== undefined || saving.pending()) return;
    // Taps for a round that has been overtaken go to no other round unless the keeper says so.
    for (const key of pocket.keys(this.prefix())) {
      const round = Number(key.slice(this.prefix().length));
      if (!(round <= next) || (fits && key === this.key())) continue;
      while (pocket.get(key)?.taps.length === 0) this.discard(key);
      if (pocket.get(key)) return this.review(pocket.get(key), round);
    }
  },

  // A refused round comes back in a form that may be another round's. Its draft goes with it.
  followRefusal() {
    const draft = this.refused && pocket.get(this.refused);
    if (draft && byId("round")) {
      pocket.set(this.refused, null);
      this.keep();
      this.replace(this.key(), [draft.taps, ...draft.then]);
    }
    this.refused = null;
  },

  review(draft, round) {
    const ticket = [["review", 1], ["token", "only-a-review"], ["seen", draft.seen], ["round", round]];
    postForBoard(byId("board").dataset.preview, [...draft.taps, ...ticket], document.body);
  },
};

function postForBoard(url, fields, source) {
  const values = new FormData();
  values.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  for (const [name, value] of fields) values.append(name, value);
  // A preview that is still on its way would paint the old round onto the new board.
  if (byId("round")) htmx.trigger("#round", "htmx:abort");
  // Failures arrive as events, so the promise has nothing to add.
  htmx.ajax("POST", url, { source, values, target: "#board", swap: "outerHTML" }).catch(() => {});
}

on("change", ({ target }) => target.form?.id === "round" && drafts.keep());
on("click", ({ target }) => target.closest("[data-discard]") && drafts.discard(drafts.key()));
onBoard(() => drafts.restore());
