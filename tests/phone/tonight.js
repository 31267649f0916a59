// Which games a phone counts as tonight's, for test_tonight.py.

export default async function (load) {
  const [{ Store }, { Outbox }, { tonightAt }] = await Promise.all(
    ["storage", "phone/outbox", "phone/tonight"].map(load),
  );
  return {
    /** It has heard of `known`, has taps in `tapped`, and is then sent the table's `games`. */
    tonight(known, tapped, games) {
      const outbox = new Outbox(new Store(() => undefined));
      for (const game of known) outbox.learn(game);
      for (const id of tapped) outbox.keepTaps(id, 1, "winner=1");
      outbox.learnTable({ id: "ours", players: [], games });
      const keeper = { outbox, view: (id) => ({ game: outbox.game(id), waiting: [] }) };
      return ["ours", "theirs"].flatMap((table) =>
        tonightAt(keeper, table).map(({ game }) => game.id),
      );
    },
  };
}
