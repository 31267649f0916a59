// Draws the table page from the game that is shown.

import { connection } from "../connection.js";
import { byId, fill, list } from "../fill.js";
import { say } from "../words.js";
import { follow } from "./address.js";
import { headingOf, namesOf, placeOf, ranksOf, resultOf, warningsOf } from "./board.js";
import { factsIn } from "./forms.js";
import { roundsIn } from "./outbox.js";
import { drawPanels, drawTally, waitingLines } from "./panels.js";
import { hasWaitedADay, isLate, outbox, sender } from "./phone.js";
import { nextDeal, winnersOf } from "./replay.js";
import { drawForm, drawPot } from "./round-form.js";
import { cardsTakenOut, forChips } from "./rules.js";
import { stakesInBrief, whatToDeal } from "./sentences.js";
import { keeper, onTheForm, shown } from "./shown.js";
import { tonightAt } from "./tonight.js";

const LINES_SHOWN = 10;
const hasRoom = outbox.store.hasRoom();

/** @type {{refusal?: Fault}} Why the last tap on Save saved nothing. */
export const lastSave = {};

export function drawTaps() {
  const { view, entering } = onTheForm();
  const { round, taps, isBlank, old } = entering;
  const isOver = !old && resultOf(view);
  let news = taps.has("undone") && !isBlank ? say("undone", { number: round.deal.number }) : "";
  const { winner, comet_seat, hands } = factsIn(taps);
  const gone = [winner, comet_seat, ...hands.map(({ seat }) => seat)].find(
    (seat) => seat && !round.deal.seats.includes(seat),
  );
  if (gone && !old)
    news = say("not_dealt_in", { name: namesOf(view, "short")[gone], round: round.deal.number });
  if (keeper.overtaken === view.game.id && !old) news = say("overtaken");
  if (!isOver) drawForm(view, entering, lastSave.refusal, news);
  drawPot(view, round, Boolean(isOver) || isBlank);
}

export function draw() {
  byId("board").classList.toggle("no-game", !shown);
  if (!shown) return drawPanels(null, keeper);
  const { game, sheet, steps, waiting } = shown;
  const { old } = onTheForm().entering;
  const [result, deal, stored] = [resultOf(shown), nextDeal(sheet), byId("latest").dataset];
  const isCurrent = stored.game === game.id && stored.version === game.version;
  const follows = !old && keeper.follows(shown);
  // Over a slow line the list would come and go with every round.
  const isHeld = isLate() && (connection.isDown || sender.heldUp.size);
  const lines = isHeld ? waitingLines(keeper).slice(0, LINES_SHOWN) : [];
  const saved = roundsIn(game);
  // It replays every game, which an ordinary Save need not wait for.
  const needsAll = result || outbox.waiting().some((item) => item.game !== game.id);
  const tonight = needsAll ? tonightAt(keeper, game.table) : [];
  const isTonights = tonight.some((one) => one.game.id === game.id);
  const hasMoney = isTonights && tonight.some((one) => one.sheet.stakes.chip_cents);
  follow(game, Boolean(result));
  byId("board").classList.toggle("following", follows);
  fill(byId("board"), {
    heading: old ? say("correct_round", { number: old.deal.number }) : headingOf(sheet),
    stakes: stakesInBrief(sheet),
    deal: whatToDeal(deal),
    for_chips: forChips(old?.deal.rules ?? sheet.rules),
    correcting: old,
    finished: result,
    over: result && !old,
    in_play: !(result || old),
    can_undo: steps.length > 1 && !old && !follows,
    first_deal: !result && deal.number === 1,
    no_storage: !hasRoom || outbox.store.memory.size,
    pencilled: !isCurrent || waiting.length,
    has_stored: stored.game === game.id,
    is_late: lines.length,
    is_old: lines.length && hasWaitedADay(),
    by_hand: sheet.ended,
    is_tonights: isTonights,
    has_tally: result && (hasMoney || (isTonights && tonight.length > 1)),
    can_settle: hasMoney || forChips(sheet.rules),
    saved_up_to: lines.length && saved && isCurrent ? say("saved_up_to", { number: saved }) : "",
  });
  const view = shown;
  const owes = forChips(sheet.rules) || outbox.table(game.table).has_tab;
  const absent = sheet.order
    .filter((seat) => sheet.absent[seat])
    .map((seat) => ({ ...placeOf(view, seat), settles: owes && sheet.absent[seat] === "left" }));
  list(byId("absent"), "an-absent", absent);
  // A correction can put an earlier game back in play.
  const unfinished = tonight.flatMap((one, place) =>
    one !== view && one.waiting.length && !winnersOf(one.sheet)
      ? { key: one.game.id, note: say("still_in_play", { number: place + 1 }) }
      : [],
  );
  list(byId("in-play"), "a-game-in-play", unfinished);
  if (result) drawTally(byId("over"), tonight);
  list(byId("take-out"), "a-face", cardsTakenOut(deal));
  const notes = warningsOf(view).map((note) => ({ note }));
  list(byId("notes"), "a-note", notes);
  list(byId("not-sent").querySelector("ul"), "a-change", lines);
  list(byId("hero"), "a-hero", result ? [result] : []);
  list(byId("ranks"), "a-rank", result ? ranksOf(view) : []);
  drawTaps();
  drawPanels(view, keeper);
}
