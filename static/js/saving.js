// Sends a round, and sends it again with the same token until the server has answered for it.
const saving = {
  RETRY_MS: 2000,
  SLOW_MS: 3000,
  REMIND_MS: 12 * 60 * 60 * 1000,

  key: () => `outbox ${byId("board")?.dataset.game}`,
  pending: () => pocket.get(saving.key()),

  start(form, button) {
    const tapped = drafts.keep();
    const save = this.pending() ?? {
      url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
      fields: [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken"),
      draft: drafts.key(),
      rounds: [],
      at: Date.now(),
    };
    // Only the first is sent. Later ones may be corrections or new rounds, so the keeper is asked.
    if (save.draft === drafts.key() && !taps.same(save.rounds.at(-1), tapped)) save.rounds.push(tapped);
    pocket.set(this.key(), save);
    this.send();
  },

  send() {
    if (this.busy) return;
    clearTimeout(this.timer);
    this.sent = this.pending();
    if (!this.sent) return this.remind();
    this.busy = true;
    this.timer = setTimeout(() => this.notYet("Still trying."), this.SLOW_MS);
    postForBoard(this.sent.url, this.sent.fields, byId("sender"));
  },

  // Whatever was not stored goes back to being a draft.
  answered(stored) {
    const save = this.pending();
    // Another tab may have heard first.
    if (taps.same(save?.fields, this.sent.fields)) {
      const draft = pocket.get(save.draft) ?? { taps: save.rounds.at(-1), then: [] };
      const changed = !taps.same(draft.taps, save.rounds.at(-1));
      const waiting = [...save.rounds.slice(stored ? 1 : 0), ...(changed ? [draft.taps] : [])];
      drafts.replace(save.draft, [...waiting, ...draft.then]);
      drafts.refused = stored ? null : save.draft;
      pocket.set(this.key(), null);
    }
    this.sent = null;
    this.remind();
  },

  finished(xhr) {
    clearTimeout(this.timer);
    this.busy = false;
    if (!this.sent) return;
    // Sending it again could never work, and would hold up every later save.
    if (xhr.status === 404) this.answered(false);
    const needsTheKeeper = [403, 404].includes(xhr.status);
    this.notYet(needsTheKeeper || xhr.status === 503 ? failureOf(xhr) : "Trying again.");
    if (!needsTheKeeper) this.timer = setTimeout(() => this.send(), this.RETRY_MS);
  },

  notYet(why) {
    const count = this.pending()?.rounds.length;
    const kept = count > 1 ? `${count} rounds are` : "The round is";
    showAlert("unsaved", `Not saved yet. ${kept} kept on this phone. ${why}`);
  },

  // On any other page, the scores are short of a round that is still waiting.
  remind() {
    const waiting = pocket.keys("outbox ").some((key) => Date.now() - pocket.get(key).at < this.REMIND_MS);
    showAlert("unsaved", waiting ? "Not saved yet: a round is waiting. Go back to its game to send it." : "");
  },
};

on("submit", (event) => {
  if (event.target.id !== "round") return;
  event.preventDefault();
  saving.start(event.target, event.submitter);
});

on("htmx:beforeRequest", (event) => {
  if (event.target.id === "sender" || !saving.pending()) return;
  event.preventDefault();
  if (event.detail.requestConfig.triggeringEvent?.type === "change") withdrawPreview();
});

on("htmx:beforeOnLoad", (event) => {
  if (event.target.id !== "sender") return;
  const { xhr } = event.detail;
  // A hotel's login page answers 200 too.
  const ours = xhr.getResponseHeader("HX-Redirect") || xhr.responseText.includes('id="board"');
  if (ours) saving.answered(xhr.status === 200);
  else event.preventDefault();
});

on("htmx:afterRequest", ({ target, detail }) => target.id === "sender" && saving.finished(detail.xhr));
onBoard((swapped) => swapped || saving.send());
addEventListener("online", () => saving.send());
