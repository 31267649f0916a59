// Asks the server whether anything is new, and has the page refresh itself when it is.
const live = {
  EVERY_MS: 1500,
  PATIENCE_MS: 4000,
  asking: false,
  lost: false,

  async ask() {
    const version = byId("version");
    if (!version || document.hidden || this.asking) return;
    this.asking = true;
    try {
      const signal = AbortSignal.timeout(this.PATIENCE_MS);
      const answer = await fetch(`${version.dataset.poll}version=${version.value}`, { signal });
      if (answer.ok) this.heard(await answer.text());
      else this.lose(answer.status === 404 ? "This link no longer works." : "The server has a fault.");
    } catch {
      this.lose("The server can't be reached.");
    }
    this.asking = false;
  },

  heard(latest) {
    const version = byId("version");
    const missedSomething = this.lost || byId("failed").textContent;
    this.lost = false;
    showAlert("stale", "");
    if (!version || document.querySelector(".htmx-request")) return;
    if (missedSomething || (latest && latest !== version.value)) htmx.trigger(version, "outdated");
  },

  lose(why) {
    this.lost = true;
    showAlert("stale", `These scores may be out of date. ${why}`);
  },
};

setInterval(() => live.ask(), live.EVERY_MS);
on("visibilitychange", () => live.ask());
addEventListener("online", () => live.ask());
