// Phones and their tabs, with the real outbox, sender and keeper, on a network that evenings.py
// spoils. In a browser htmx carries the requests, and here fetch does.

class Storage {
  kept = new Map();
  order = [];
  getItem = (key) => this.kept.get(key) ?? null;
  setItem(key, text) {
    if (!this.kept.has(key)) this.order.push(key);
    this.kept.set(key, text);
  }
  removeItem(key) {
    if (this.kept.delete(key)) this.order.splice(this.order.indexOf(key), 1);
  }
  key = (place) => this.order[place];
  get length() {
    return this.kept.size;
  }
}

export default async function (load) {
  const modules = ["outbox", "sender", "keeper", "rematch", "forms", "replay"].map(
    (name) => `phone/${name}`,
  );
  const phone = Object.assign({}, ...(await Promise.all(["storage", ...modules].map(load))));
  const storages = new Map();
  const tabs = new Map();
  /** What becomes of each coming request. Once they run out, all get through. */
  let fates = [];

  async function ask(origin, cookie, url, body) {
    const fate = fates.shift();
    if (fate === "lost request") return null;
    const headers = { Cookie: cookie, "HX-Request": "true" };
    const response = await fetch(origin + url, {
      method: body ? "POST" : "GET",
      body,
      headers,
    }).catch(() => null);
    const text = await response?.text();
    if (!response || fate === "lost answer") return null;
    if (![200, 409, 422].includes(response.status)) throw new Error(`${url}: ${text}`);
    return {
      ...JSON.parse(text.match(/id="answer"[^>]*>([^<]*)/)[1]),
      status: response.status,
      text,
    };
  }

  function at(name) {
    const tab = tabs.get(name);
    return { ...tab, tab, view: tab.keeper.view(tab.game) };
  }

  function describe(view) {
    const { sheet, players, game } = view;
    const nameOf = (seat) => players[seat - 1].name;
    return {
      game: game.id,
      rounds: sheet.rounds.map(({ facts }) => facts),
      names: players.map(({ name }) => name),
      playing: phone.nextDeal(sheet).seats.map(nameOf),
      latest: view.steps.at(-1).entry.kind,
      is_over: Boolean(phone.winnersOf(sheet)),
    };
  }

  function enter(name, facts, number) {
    const { keeper, view } = at(name);
    const old = view.sheet.rounds[number - 1];
    const entering = keeper.entering(view, old);
    const taps = phone.fieldsOf(facts);
    if (old) taps.set("was", entering.taps.get("was"));
    keeper.keepTaps(view, { ...entering, taps });
    keeper.save(view, keeper.entering(view, old));
  }

  return {
    look(name) {
      const { keeper, outbox, sender, view } = at(name);
      const { item, heldUp } = sender.questioned() ?? {};
      const question = item && {
        key: heldUp.question,
        mine: describe(keeper.view(item.game)),
        tokens: outbox
          .waiting(item.game)
          .map(({ token }) => token)
          .slice(0, heldUp.count),
        text: heldUp.text,
      };
      const follows = keeper.follows(view);
      return { ...describe(view), follows, waiting: outbox.waiting().length, question };
    },

    /** All that a keeper can see of a game, which the tab turns to. */
    turnTo(name, game) {
      tabs.get(name).game = game;
      const { view } = at(name);
      const { sheet, steps, players } = view;
      return {
        names: players.map((player) => player.name),
        order: sheet.order,
        absent: sheet.order.map((seat) => sheet.absent[seat] ?? null),
        totals: sheet.order.map((seat) => sheet.totals[seat]),
        deal: phone.nextDeal(sheet),
        stakes: sheet.stakes,
        rounds: sheet.rounds.map(({ deal, facts, struck }) => ({ deal, facts, struck: !!struck })),
        is_over: Boolean(phone.winnersOf(sheet)),
        is_ended: sheet.ended,
        steps: steps.length,
      };
    },

    /** A panel's form. Gives the code of its fault. */
    submit(name, route, fields) {
      const { keeper, view } = at(name);
      return keeper.submit(view, route, new URLSearchParams(fields))?.code;
    },

    strike(name, number) {
      const { keeper, view } = at(name);
      const round = view.sheet.rounds[number - 1];
      keeper.post(view, `rounds/${number}/strike/`, new URLSearchParams(), round);
    },

    start(name, fields) {
      const { keeper, tab } = at(name);
      tab.game = keeper.start(new URLSearchParams(fields));
      return tab.game;
    },

    async learnTable(name, table) {
      fates = [];
      const { outbox, asking } = at(name);
      outbox.learnTable((await asking("keeper", `/play/files/?table=${table}`)).table);
    },

    idsOf: (name, games) => games.map((game) => at(name).outbox.idOf(game)),

    /** How many posts wait, and what the server has said against any. */
    outbox(name) {
      const { outbox, sender } = at(name);
      return [outbox.waiting().length, [...sender.heldUp.values()].map(({ text }) => text)];
    },

    putAway() {
      storages.clear();
      tabs.clear();
    },

    /** Also a reload: all is forgotten but the phone's storage. `served` is the page's own game. */
    open(name, owner, origin, cookie, mark, game, served) {
      if (!storages.has(owner)) storages.set(owner, new Storage());
      const outbox = new phone.Outbox(new phone.Store(() => storages.get(owner)));
      const asking = (_, url, body) => ask(origin, cookie, url, body);
      const sender = new phone.Sender(outbox, asking, () => {});
      sender.showsAnswers = true;
      const keeper = new phone.Keeper(outbox, mark);
      if (served) keeper.hear(served);
      tabs.set(name, { outbox, sender, keeper, asking, game });
    },

    save: (name, facts) => enter(name, facts, 0),
    correct: (name, number, facts) => enter(name, facts, number),

    undo(name) {
      const { keeper, view, outbox } = at(name);
      keeper.undo(view);
      outbox.keepTaps(view.game.id, view.sheet.rounds.length, null);
    },

    takePencil(name) {
      const { keeper, view } = at(name);
      keeper.takePencil(view);
    },

    rematch(name) {
      const { keeper, view, tab } = at(name);
      tab.game = phone.rematch(keeper, view);
      return tab.game;
    },

    async answer(name, choice, coming) {
      fates = coming;
      await tabs.get(name).sender.answer(choice);
    },

    /** These tabs send and poll, all at the same time. */
    async connect(names, coming) {
      fates = coming;
      async function poll({ outbox, keeper, asking, view }) {
        const { id } = view.game;
        if (!phone.isGameId(id) || outbox.waiting(id).length) return;
        const asked = outbox.game(id);
        const reply = await asking("poller", `/games/${id}/news/`);
        if (reply) keeper.hear(reply.game, asked);
      }
      await Promise.all(names.flatMap((name) => [at(name).sender.send(), poll(at(name))]));
    },
  };
}
