// Keeps a half-entered round on the phone, under its own game and round.
const drafts = {
  prefix: () => `draft ${byId("board").dataset.game} `,
  key: () => drafts.prefix() + byId("board").dataset.slot,

  keep() {
    const { after, review } = byId("board").dataset;
    const seen = review ?? byId("round").elements.seen.value;
    pocket.set(this.key(), { after, seen, taps: taps.read() });
  },

  restore() {
    const { game, after, review, next } = byId("board")?.dataset ?? {};
    if (!game) return;
    const own = pocket.get(this.key());
    const fits = own && (own.after === after || review !== undefined);
    if (fits && byId("round") && !taps.same(own.taps, taps.read())) {
      taps.apply(own.taps);
      htmx.trigger("#round", "outdated");
    }
    if (!next || review !== undefined || saving.pending()) return;
    // Taps for a round that has been overtaken go to no other round unless the keeper says so.
    for (const key of pocket.keys(this.prefix())) {
      const round = Number(key.slice(this.prefix().length));
      if (!(round <= next) || (fits && key === this.key())) continue;
      const draft = pocket.get(key);
      if (draft.taps.length) return this.review(draft, round);
      pocket.set(key, null);
    }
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
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-discard]")) pocket.set(drafts.key(), null);
});
onBoard(() => drafts.restore());
