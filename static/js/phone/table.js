// Starts the table page, on the game that the server drew or on one that the phone holds.

import "../awake.js";
import "../back.js";
import "./actions.js";
import { closeMenu } from "../buttons.js";
import { byId, dataOf } from "../fill.js";
import { reload, sayItNeedsTheServer } from "../leaving.js";
import { openPanel, showing } from "./address.js";
import { draw } from "./drawing.js";
import { factsIn } from "./forms.js";
import { NEW_GAME, PLAY } from "./offline.js";
import { tableShown } from "./panels.js";
import { changed, onChange, outbox, regularly, sender } from "./phone.js";
import { goneOnTo } from "./rematch.js";
import { nextDeal } from "./replay.js";
import { drawnByServer, inputsIn } from "./round-form.js";
import { scored } from "./rules.js";
import { gameUrl } from "./sender.js";
import { keeper, lookAgain, poll } from "./shown.js";
import { gamesAt, tonightAt } from "./tonight.js";

/** @type {Game | null} None on the page that a phone keeps. */
const served = dataOf("game");

/** The kept page stands in for whichever the server could not give. */
async function findTheGameMeant() {
  const [, named] = location.pathname.match(/^\/games\/([0-9a-f]{16})\//) ?? [];
  if (location.pathname === "/" && (await reload())) return false;
  const last = gamesAt(keeper, tableShown(null)).slice(-1)[0]?.game.id ?? "";
  showing.game = named ?? history.state?.game ?? outbox.store.get("commit showing") ?? last;
  if (!["/", PLAY, NEW_GAME, gameUrl(named)].includes(location.pathname)) sayItNeedsTheServer();
  const view = keeper.view(showing.game);
  const isTonights = view && tonightAt(keeper, view.game.table).includes(view);
  const asksForNone = !(named || showing.panel || history.state?.game || isTonights);
  if (location.pathname === NEW_GAME || (location.pathname === "/" && asksForNone))
    openPanel("another");
  return true;
}

/** Takes over what the server drew, and any taps that were made while the scripts were on their way. */
function takeOver(/** @type {Game} */ game) {
  const { correcting } = byId("board").dataset;
  const drawn = keeper.played(game, []);
  const deal = drawn.sheet.rounds[Number(correcting) - 1]?.deal ?? nextDeal(drawn.sheet);
  const checked = inputsIn(byId("players")).filter((input) => input.checked);
  const taps = new URLSearchParams(checked.map(({ name, value }) => [name, value]));
  drawnByServer(drawn, scored(factsIn(taps), deal));
  const isEarly = checked.some((input) => !input.defaultChecked) && !correcting;
  if (isEarly || location.search === "?blank") outbox.keepTaps(game.id, deal.number, String(taps));
  keeper.hear(game);
  if (location.search === "?here") keeper.takePencil(drawn);
  showing.game = game.id;
  if (!correcting) return;
  showing.panel = `round-${correcting}`;
  history.replaceState(null, "", `#${showing.panel}`);
}

async function start() {
  if (served) takeOver(served);
  else if (!(await findTheGameMeant())) return;
  const view = keeper.view(showing.game);
  const hasRematch = view && outbox.waiting(view.game.id).some(({ route }) => route === "rematch/");
  if (hasRematch && !showing.panel) showing.game = goneOnTo(keeper, view).game.id;
  sender.showsAnswers = true;
  sender.drawn = () => byId("latest").dataset.version ?? "";
  onChange(lookAgain);
  onChange(draw);
  regularly(poll);
  addEventListener("pageshow", closeMenu);
  changed();
  sender.send();
  if (!served) poll();
}

start();
