// Which games a phone keeps, for test_kept_games.py.

export default async function (load) {
  const [{ Store }, { Outbox }] = await Promise.all(["storage", "phone/outbox"].map(load));
  const outbox = new Outbox(new Store(() => undefined));
  return {
    hearOf: (id, read_at) => outbox.learn({ id, table: "ours", read_at }),
    /** The answer to a request that was sent when the game stood at `asked`. */
    hearBack(id, read_at, asked) {
      outbox.learn({ id, table: "ours", read_at }, { read_at: asked });
      return outbox.game(id).read_at;
    },
    saveRound: (game) => outbox.add({ game, route: "rounds/", query: "winner=1", token: game }),
    loseAccessTo: (id) => outbox.forgetTableOf(id),
    kept: () => outbox.games().map(({ id }) => id),
  };
}
