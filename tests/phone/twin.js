// All that the phone works out for a game, in the shapes that test_twin.py expects.

export default async function (load) {
  const twins = ["rules", "replay", "forms", "board", "sentences", "keeper", "tonight"];
  const modules = ["names", ...twins.map((name) => `phone/${name}`)];
  const phone = Object.assign({}, ...(await Promise.all(modules.map(load))));
  /** The game so far. */
  let steps, players, known;
  const evening = [];

  const viewOf = (steps, players) => ({ players, steps, sheet: steps.at(-1).sheet });
  const only = (keys) => (found) => Object.fromEntries(keys.map((key) => [key, found[key]]));
  const ABOUT_A_PLACE = [
    "seat",
    "name",
    "total",
    "role",
    "detail",
    "to_win",
    "progress",
    "absence",
  ];

  function standing(view) {
    const [{ sheet }, result] = [view, phone.resultOf(view)];
    const deal = phone.nextDeal(sheet);
    return {
      ...only(["preset", "rules", "stakes", "order", "totals"])(sheet),
      rounds: sheet.rounds.map((one) => [one.deal, one.facts, one.scores, Boolean(one.struck)]),
      deal,
      to_deal: [phone.whatToDeal(deal), phone.cardsTakenOut(deal).map(Object.values)],
      winners: phone.winnersOf(sheet),
      header: [phone.headingOf(sheet), phone.stakesInBrief(sheet)],
      places: sheet.order.map((seat) => only(ABOUT_A_PLACE)(phone.placeOf(view, seat))),
      ranks: phone.ranksOf(view).map(({ seat, rank, about }) => [seat, rank, about]),
      result: result && [result.headline, result.margin],
      warnings: phone.warningsOf(view),
    };
  }

  return {
    namesIn: (texts) => texts.map(phone.namesIn),
    spellings: (names) => names.map(phone.spelling),

    begin(everyone) {
      [steps, players] = [[], everyone];
    },

    /** A post to `new/` at a table with these players. */
    opened(query, table) {
      let opening;
      known = table;
      [players, opening] = phone.openingIn(new URLSearchParams(query), known);
      steps = phone.replay([], [opening]);
      evening.push({ steps, players });
      return [players.map(({ name }) => name), opening];
    },

    /** What a post adds, or the code of its fault, and the seats once it is played. */
    submitted(item) {
      const [{ sheet }, fields] = [steps.at(-1), new URLSearchParams(item.query)];
      const done = item.route !== "undo/" && phone.read(item.route, fields, sheet, players, known);
      phone.play(item, steps, players, known);
      return {
        entries: done.entries ?? null,
        fault: done.fault?.code ?? null,
        names: players.map(({ name }) => name),
        seats: phone.seatsOf(viewOf(steps, players)),
        totals: steps.at(-1).sheet.totals,
      };
    },

    /** Of the games that were `opened`. `carried` is what each brought from earlier evenings. */
    tally(carried) {
      const views = evening.map(({ steps, players }, place) => ({
        ...viewOf(steps, players),
        game: { carried: carried[place] ?? {} },
      }));
      return phone.tally(views).map(({ name, won, net }) => [name, won, net]);
    },

    /** As the server sends it. */
    stored: (entry) => standing(viewOf(phone.replay(steps, [entry]), players)),

    /** As it waits in the outbox. */
    posted(item) {
      phone.play(item, steps, players);
      return standing(viewOf(steps, players));
    },

    rematch() {
      const [seats, entries] = phone.rematchOf(steps.at(-1).sheet);
      const seated = seats.map((seat) => players[seat - 1]);
      return standing(viewOf(phone.replay([], entries), seated));
    },

    /** The form with these taps, for the next round or for the old one of this number. */
    board(taps, number) {
      const view = viewOf(steps, players);
      const [old, names] = [view.sheet.rounds[number - 1], phone.namesOf(view)];
      const deal = old?.deal ?? phone.nextDeal(view.sheet);
      const facts = phone.within(taps, deal);
      const round = phone.scored(facts, deal);
      const isBlank = JSON.stringify(facts) === JSON.stringify(phone.within(phone.NO_FACTS, deal));
      const [title, detail, tone = "", marked = null] = phone.statusOf(view, round);
      const pot = phone.potOf(view, round, isBlank && !old);
      const faults = phone.roundFaults(facts, deal, names);
      return {
        facts,
        scores: round.scores,
        refusals: faults.map((fault) => [phone.sentence(fault), fault.seat ?? null]),
        payouts: phone.payouts(round, names),
        asks: phone.asked(deal, facts),
        rows: deal.seats.map((seat) => ({
          ...phone.rowOf(view, seat, round, old),
          role: phone.placeOf(view, seat, deal).role,
        })),
        status: [title, detail, tone, marked],
        pot: pot && [pot.pot, pot.pot_round, pot.moves.map(only(["colour", "sentence", "why"]))],
      };
    },
  };
}
