// Sends a round, and sends it again with the same token until the server has answered for it.
const saving = {
  RETRY_MS: 2000,
  SLOW_MS: 3000,
  busy: false,
  timer: 0,

  key: () => `outbox ${byId("board")?.dataset.game}`,
  pending: () => pocket.get(saving.key()),

  // Taps made while a round is pending stay a draft, and are offered once it is answered.
  start(form, button) {
    drafts.keep();
    if (!this.pending()) {
      pocket.set(this.key(), {
        url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
        fields: [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken"),
        draft: drafts.key(),
        taps: taps.read(),
      });
    }
    this.send();
  },

  send() {
    if (this.busy) return;
    clearTimeout(this.timer);
    this.sent = this.pending();
    // Another tab may have sent it meanwhile.
    if (!this.sent) return this.say("");
    this.busy = true;
    this.timer = setTimeout(() => this.notYet("Still trying."), this.SLOW_MS);
    postForBoard(this.sent.url, this.sent.fields, byId("sender"));
  },

  answered(refused) {
    if (taps.same(this.pending()?.fields, this.sent.fields)) pocket.set(this.key(), null);
    const untouched = taps.same(pocket.get(this.sent.draft)?.taps, this.sent.taps);
    if (untouched) pocket.set(this.sent.draft, null);
    // A refused round comes back in the form, which may now be another round's.
    this.keepWhatComesBack = refused && untouched;
    this.sent = null;
    this.say("");
  },

  finished(xhr) {
    clearTimeout(this.timer);
    this.busy = false;
    if (!this.sent) return;
    const hopeless = [403, 404, 413].includes(xhr.status);
    this.notYet(hopeless || xhr.status === 503 ? failureOf(xhr) : "Trying again.");
    if (!hopeless) this.timer = setTimeout(() => this.send(), this.RETRY_MS);
  },

  notYet: (why) => saving.say(`Not saved yet. The round is kept on this phone. ${why}`),
  say: (text) => showAlert("unsaved", text),
};

on("submit", (event) => {
  if (event.target.id !== "round") return;
  event.preventDefault();
  saving.start(event.target, event.submitter);
});

on("htmx:beforeRequest", (event) => {
  if (event.target.id !== "sender" && saving.pending()) event.preventDefault();
});

on("htmx:beforeOnLoad", (event) => {
  if (event.target.id !== "sender") return;
  const { xhr } = event.detail;
  // A hotel's login page answers 200 too.
  const ours = xhr.getResponseHeader("HX-Redirect") || xhr.responseText.includes('id="board"');
  if (ours) saving.answered(xhr.status !== 200);
  else event.preventDefault();
});

on("htmx:afterRequest", ({ target, detail }) => target.id === "sender" && saving.finished(detail.xhr));

onBoard((swapped) => {
  if (saving.keepWhatComesBack && byId("round")) drafts.keep();
  saving.keepWhatComesBack = false;
  if (!swapped) saving.send();
});
addEventListener("online", () => saving.send());
