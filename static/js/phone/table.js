// The table page. Save checks the round, puts its post in the outbox and moves on: good signal is
// the same path with a shorter wait.

import "../awake.js";
import { closeMenu } from "../buttons.js";
import { ask, connection } from "../connection.js";
import { all, announce, byId, clone, dataOf, fill, hit, list } from "../fill.js";
import { isReachable, reload, sayItNeedsTheServer } from "../leaving.js";
import { say } from "../words.js";
import { closePanel, follow, openPanel, showing } from "./address.js";
import { headingOf, namesOf, placeOf, ranksOf, resultOf, warningsOf } from "./board.js";
import { canWait, factsIn } from "./forms.js";
import { CHECKS, takeAnother } from "./game-panels.js";
import { Keeper } from "./keeper.js";
import { NEW_GAME, PLAY } from "./offline.js";
import { isGameId } from "./outbox.js";
import {
  answerQuestion,
  askAgain,
  drawPanels,
  drawTally,
  PANELS,
  tableShown,
  waitingLines,
} from "./panels.js";
import {
  changed,
  hasWaitedADay,
  isLate,
  onChange,
  outbox,
  regularly,
  sender,
  signal,
} from "./phone.js";
import { nextDeal, winnersOf } from "./replay.js";
import { drawForm, drawnByServer, drawPot, inputsIn } from "./round-form.js";
import { cardsTakenOut, forChips, roundFaults, scored } from "./rules.js";
import { gameUrl } from "./sender.js";
import { change, payouts, sentence, stakesInBrief, whatToDeal } from "./sentences.js";
import { gamesAt, tonightAt } from "./tonight.js";
import { fieldsIn, Refused } from "./typed.js";

const MOST_ROUNDS = 1000;
const LINES_SHOWN = 10;

/** @type {Game | null} None on the page that a phone keeps. */
const served = dataOf("game");
const form = /** @type {HTMLFormElement} */ (byId("round"));
const keeper = new Keeper(outbox, form.token.value.replace(/-.*/, "-"));
const hasRoom = outbox.store.hasRoom();

/** @type {Fault | undefined} Why the last tap on Save saved nothing. */
let refusal;
/** @type {View | null} The open page goes on, even once the phone has forgotten its game. */
let shown = null;
let isPolling = false;

/** The game and the round that the form is about. A correction may be of another game's round. */
function onTheForm() {
  const [, number, key] = showing.panel.match(/^round-(\d+)\.?(.*)/) ?? [];
  const view = /** @type {View} */ ((key && keeper.view(key)) || shown);
  return { view, entering: keeper.entering(view, view.sheet.rounds[Number(number) - 1]) };
}

function drawTaps() {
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
  if (!isOver) drawForm(view, entering, refusal, news);
  drawPot(view, round, Boolean(isOver) || isBlank);
}

function draw() {
  showing.game = outbox.idOf(showing.game);
  shown = keeper.view(showing.game) ?? shown;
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
  const saved = game.log.filter(({ kind }) => kind === "recorded").length;
  const tonight = result || outbox.waiting().length ? tonightAt(keeper, game.table) : [];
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
    has_tally: result && (tonight.length > 1 || tonight.some((one) => one.sheet.stakes.chip_cents)),
    saved_up_to: lines.length && saved && isCurrent ? say("saved_up_to", { number: saved }) : "",
  });
  const view = shown;
  const places = sheet.order.map((seat) => placeOf(view, seat));
  list(
    byId("absent"),
    "an-absent",
    places
      .filter(({ absence }) => absence)
      .map((place) => {
        const owes = forChips(sheet.rules) || outbox.table(game.table).has_tab;
        return { ...place, settles: owes && sheet.absent[place.seat] === "left" };
      }),
  );
  // A correction can put an earlier game back in play.
  const unfinished = tonight.flatMap((one, place) =>
    one !== view && one.waiting.length && !winnersOf(one.sheet)
      ? { key: one.game.id, note: say("still_in_play", { number: place + 1 }) }
      : [],
  );
  list(byId("in-play"), "a-game-in-play", unfinished);
  if (result) drawTally(byId("over"), tonight);
  list(byId("take-out"), "a-face", cardsTakenOut(deal));
  list(
    byId("notes"),
    "a-note",
    warningsOf(view).map((note) => ({ note })),
  );
  list(byId("not-sent").querySelector("ul"), "a-change", lines);
  list(byId("hero"), "a-hero", result ? [result] : []);
  list(byId("ranks"), "a-rank", result ? ranksOf(view) : []);
  drawTaps();
  drawPanels(view, keeper);
}

/** After a post. @type {(told: string) => void} */
function moveOn(told) {
  refusal = undefined;
  byId("said").textContent = "";
  // Before the page changes, or each of these would have it laid out again.
  if (scrollY) scrollTo(0, 0);
  const hasDialog = document.querySelector("dialog[open]");
  if (!hasDialog) byId("heading").focus({ preventScroll: true });
  closePanel();
  announce(told);
  if (hasDialog) byId("heading").focus({ preventScroll: true });
  // Once the next round is on the screen.
  requestAnimationFrame(() => setTimeout(() => sender.send()));
}

/** After a change to another game: its next hand comes first, unless this one has begun. @param {View} was */
function goBackIfReopened(was) {
  const now = keeper.view(was.game.id);
  const isReopened = now && winnersOf(was.sheet) && !winnersOf(now.sheet);
  if (isReopened && !shown?.sheet.rounds.length) showing.game = was.game.id;
}

/** A panel's form. What is wrong with it is said beside its box. @type {(posted: HTMLFormElement, route: string, button: HTMLElement | null) => void} */
function post(posted, route, button) {
  const [view, panel] = [/** @type {View} */ (shown), posted.closest("dialog") ?? posted];
  for (const error of all(panel, "[data-refusal]")) error.remove();
  try {
    if (posted.matches(".question")) {
      return answerQuestion(posted, button?.getAttribute("value") ?? "", keeper);
    }
    const fields = fieldsIn(posted, button);
    if (route === "new/") {
      showing.game = keeper.start(takeAnother(fields, posted, tableShown(shown), keeper));
      return moveOn(say("did opened"));
    }
    CHECKS[route]?.(fields, posted, view, keeper);
    const fault = keeper.submit(view, route, fields);
    if (fault) Refused.because(fault);
  } catch (refused) {
    if (!(refused instanceof Refused)) throw refused;
    return showRefusal(refused, button?.closest("li") ?? posted);
  }
  const now = keeper.view(view.game.id) ?? view;
  const told = now === view ? "" : change(now.steps[now.steps.length - 1], namesOf(now));
  if (route !== "players/reseat/") return moveOn(told);
  announce(told);
  changed();
  sender.send();
}

/** @type {(refused: Refused, near: Element) => void} */
function showRefusal({ fault, box }, near) {
  const error = clone("a-refusal", { refusal: sentence(fault) });
  box?.closest("details")?.setAttribute("open", "");
  const field = box?.closest(".field, .adding, .pills");
  if (field) field.after(error);
  else near.append(error);
  box?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}

function save() {
  const { view, entering } = onTheForm();
  const { round, old } = entering;
  const { number } = round.deal;
  [refusal] = roundFaults(round.facts, round.deal, namesOf(view, "short"));
  if (number > MOST_ROUNDS) refusal = { code: "too_many_rounds" };
  if (refusal) {
    drawTaps();
    return document.querySelector(".player.asked")?.scrollIntoView({ block: "nearest" });
  }
  const { item, heldUp } = sender.questioned() ?? {};
  if (item && item.token === old?.token && heldUp?.status === 422) {
    keeper.mendRound(item, view, entering);
    sender.heldUp.delete(item.game);
  } else {
    keeper.save(view, entering);
  }
  goBackIfReopened(view);
  const result = resultOf(keeper.view(view.game.id) ?? view);
  const title = say(old ? "did corrected" : "round", { number });
  moveOn(
    `${[title, ...payouts(round, namesOf(view)), ...(result ? [result.headline] : [])].join(". ")}.`,
  );
}

/** @param {(taps: URLSearchParams) => void} change */
function tap(change) {
  const { view, entering } = onTheForm();
  entering.taps.delete("undone");
  change(entering.taps);
  keeper.keepTaps(view, entering);
  refusal = undefined;
  drawTaps();
}

form.addEventListener("input", ({ target }) => {
  const { name, value, checked, type } = /** @type {HTMLInputElement} */ (target);
  tap((taps) => {
    taps.delete(name);
    if (name !== "dealt") return taps.set(name, checked || type === "text" ? value.trim() : "");
    for (const tick of inputsIn(byId("dealt"))) if (tick.checked) taps.append(name, tick.value);
  });
});

function clear() {
  tap((taps) => {
    for (const name of [...taps.keys()]) taps.delete(name);
  });
  // Empty taps are kept only to keep those of an undone round away.
  if (shown && !shown.game.undone)
    outbox.keepTaps(shown.game.id, shown.sheet.rounds.length + 1, null);
  poll();
}

/** @param {string} game */
function show(game) {
  showing.game = game;
  closePanel();
}

function cancel() {
  const { view, entering } = onTheForm();
  outbox.keepTaps(view.game.id, entering.slot, null);
  closePanel();
}

document.addEventListener("submit", (event) => {
  const [posted, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const action = button?.getAttribute("formaction") ?? posted.getAttribute("action") ?? "";
  const route = action === NEW_GAME ? "new/" : action.split("/").slice(3).join("/");
  const isOwn = posted === form || route === "undo/";
  if (posted.matches("dialog .question") || route === "new/" || (canWait(route) && !isOwn)) {
    event.preventDefault();
    return post(posted, route, button);
  }
  if (!shown) return;
  const { view, entering } = onTheForm();
  const { old } = entering;
  if (route.endsWith("/strike/") && old) {
    keeper.post(view, `rounds/${old.deal.number}/strike/`, new URLSearchParams(), old);
    goBackIfReopened(view);
    moveOn(say("did struck", { number: old.deal.number }));
  } else if (posted === form) {
    save();
  } else if (route === "undo/") {
    keeper.undo(view, button?.getAttribute("name") ? view.sheet.rounds.slice(-1)[0] : undefined);
    moveOn(
      say("did undone", { change: posted.querySelector("[data-text=what]")?.textContent ?? "" }),
    );
  } else if (route === "rematch/" && !view.game.is_demo) {
    showing.game = keeper.rematch(view);
    moveOn(say("did opened"));
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const link = hit(event, "[data-panel], [data-show], #clear, #cancel, #keep-here");
  const panel = link?.dataset.panel ?? "";
  // The demo's next game starts at the keeper's own table, on a page of its own.
  if (!link || (panel === "another" && shown?.game.is_demo)) return;
  event.preventDefault();
  refusal = undefined;
  if (link.id === "clear") clear();
  else if (link.id === "cancel") cancel();
  else if (link.id === "keep-here") shown && keeper.takePencil(shown);
  else if (link.dataset.show) show(link.dataset.show);
  else if (!(panel === "waiting" && askAgain())) openPanel(panel);
  if (!(panel in PANELS)) scrollTo(0, 0);
  changed();
});

async function poll() {
  const isInOldLanguage = ![document.documentElement.lang, ""].includes(connection.language);
  if (isInOldLanguage && !outbox.store.memory.size) reload();
  const id = showing.game;
  if (isPolling || !isGameId(id) || outbox.waiting(id).length) return;
  const [asked, stored] = [outbox.game(id), byId("latest").dataset];
  const version = stored.game === id && stored.version === asked?.version ? stored.version : "";
  isPolling = true;
  const url = gameUrl(id, `news/?version=${version}`);
  const reply = await ask("poller", url, undefined, () => showing.game === id);
  isPolling = false;
  signal.isDead = reply?.status === 404;
  if (signal.isDead) outbox.forgetTableOf(id);
  if (signal.isDead && !shown) location.reload();
  // A panel acts on the game as it showed it, and the server compares that with the news.
  const isHeld = shown && !["", "big", "waiting", "tonight", "another"].includes(showing.panel);
  if (reply?.game && !isHeld) keeper.hear(reply.game, asked);
  // A phone that shows a result joins the game that has just begun.
  const next = outbox.game(id)?.next;
  if (next && asked && next !== asked.next && showing.game === id) showing.game = next;
  changed();
}

/** The kept page stands in for whichever the server could not give. */
async function findTheGameMeant() {
  const [, named] = location.pathname.match(/^\/games\/([0-9a-f]{16})\//) ?? [];
  if (location.pathname === "/" && (await isReachable())) return location.reload();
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
  if (hasRematch && !showing.panel) showing.game = keeper.latest(view).game.id;
  sender.showsAnswers = true;
  sender.drawn = () => byId("latest").dataset.version ?? "";
  onChange(draw);
  regularly(poll);
  addEventListener("pageshow", closeMenu);
  changed();
  sender.send();
  if (!served) poll();
}

start();
