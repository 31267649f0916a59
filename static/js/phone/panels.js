// Opening and drawing the panels over the game, and the server's question.

import { connection, whyDown } from "../connection.js";
import { all, byId, clone, fill, hit, list } from "../fill.js";
import { say } from "../words.js";
import { closePanel, showing } from "./address.js";
import { headingOf, namesOf, placeOf, resultOf } from "./board.js";
import { fillAnother, fillPlayers, fillRules } from "./game-panels.js";
import { begins } from "./outbox.js";
import { changed, outbox, sender, signal } from "./phone.js";
import { lastRoundAt, winnersOf } from "./replay.js";
import { forChips } from "./rules.js";
import { change, inFigures, payouts, stakesInBrief } from "./sentences.js";
import { tally, tonightAt } from "./tonight.js";
import { fieldsIn } from "./typed.js";
import { saveToAFile } from "./waiting-file.js";

// Long enough that a tap meant for what was there before answers nothing.
const SETTLE_MS = 500;

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** A step as a line of a list. @type {(view: View, step: Step) => Record<string, unknown>} */
export function lineOf(view, step) {
  const { entry } = step;
  const names = namesOf(view);
  const round = view.sheet.rounds.find(({ token }) => token === entry.token);
  if (!round) return { title: change(step, names) };
  const { number } = round.deal;
  const isLatest = number === view.sheet.rounds.length && !round.struck;
  return {
    title: say(round.struck ? "did struck" : "round", { number }),
    figures: round.struck ? "" : inFigures(round, names),
    why: isLatest && payouts(round, names)[0],
    panel: `round-${number}.${view.game.id}`,
    number,
  };
}

/** What waits, of all games, the latest first. @param {Keeper} keeper */
export const waitingLines = (keeper) =>
  outbox.once("lines", () => {
    const keys = new Set(outbox.waiting().map((item) => (begins(item) ? item.token : item.game)));
    const lines = [...keys].flatMap((key) => {
      const view = keeper.view(key);
      if (!view) return { title: say("did unknown") };
      const tokens = new Set(view.waiting.map(({ token }) => token));
      const own = view.steps.filter(
        ({ entry }, at) =>
          tokens.has(entry.token ?? "") || (!at && !view.game.version && key === view.game.seen),
      );
      const names = namesOf(view);
      return [
        ...view.undone.map((step) => ({
          title: say("did undone", { change: change(step, names) }),
        })),
        ...own.map((step) => lineOf(view, step)),
      ];
    });
    return lines.reverse();
  });

/** The first post that the server will go on refusing, whatever is answered. */
const stuck = () =>
  outbox.waiting().find(({ game }) => {
    const { status = 500, question = "" } = sender.heldUp.get(game) ?? {};
    return status < 500 && status !== 403 && !question;
  });

/** @param {View | null} view */
export const tableShown = (view) => view?.game.table ?? outbox.store.get("commit table");

/** @type {(root: ParentNode, views: View[]) => void} */
export function drawTally(root, views) {
  const rows = tally(views);
  fill(root, { has_money: rows[0]?.net });
  list(root.querySelector(".tally tbody"), "a-tally", rows);
}

/** @type {Record<string, (panel: HTMLElement, view: View, keeper: Keeper, isNew: boolean) => void>} */
export const PANELS = {
  undo(panel, view) {
    const { steps, sheet, game } = view;
    const step = steps[steps.length - 1];
    const { entry } = step;
    const number = "number" in entry ? entry.number : sheet.rounds.length;
    const round = ["recorded", "corrected"].includes(entry.kind) && sheet.rounds[number - 1];
    const titles = { recorded: "undo_round", corrected: "undo_correction" };
    const offersRound = ![0, steps.length - 1].includes(lastRoundAt(steps));
    const names = namesOf(view);
    const out = round && `${say("went_out", { name: names[round.facts.winner ?? 0] })}: `;
    fill(panel, {
      title: say(titles[/** @type {"recorded"} */ (entry.kind)] ?? "undo_change", { number }),
      what: round ? out + inFigures(round, names) : change(step, names),
      instead: offersRound ? say("undo_instead", { number: sheet.rounds.length }) : "",
      paid_for: game.paid_for,
    });
  },

  big(panel, view) {
    const here = view.sheet.order.filter((seat) => view.sheet.absent[seat] !== "left");
    fill(panel, { heading: headingOf(view.sheet) });
    panel.dataset.pairs = String(Math.ceil(here.length / 2));
    list(
      panel.querySelector("ol"),
      "a-big-score",
      here.map((seat) => placeOf(view, seat)),
    );
  },

  players: fillPlayers,
  rules: (panel, view, _, isNew) => void (isNew && fillRules(panel, view)),
  end() {},
  another: (_, view, keeper, isNew) => void (isNew && fillAnother(tableShown(view), keeper)),

  tonight(panel, view, keeper) {
    const views = tonightAt(keeper, view.game.table);
    if (!views.includes(view)) views.push(view);
    drawTally(panel, views);
    const games = views.map((one, place) => ({
      key: one.game.id,
      title: `${say("game", { number: place + 1 })} · ${stakesInBrief(one.sheet)}`,
      about: resultOf(one)?.headline ?? headingOf(one.sheet),
      is_another: one !== view,
    }));
    list(byId("tonights-games"), "a-game", games);
    for (const [place, fold] of all(byId("tonights-games"), "details").entries()) {
      const one = views[place];
      const rounds = fold.hasAttribute("open")
        ? one.steps.filter(({ entry }) => entry.kind === "recorded")
        : [];
      list(
        fold.querySelector("ul"),
        "a-change",
        rounds.map((step) => lineOf(one, step)),
      );
    }
  },

  waiting(panel, _, keeper) {
    const held = [...sender.heldUp.values()].find(({ question }) => !question);
    const is_gone = signal.isDead || held?.status === 404;
    const refusal = held && !is_gone ? held.text : "";
    const advice = connection.isDown ? say(`${whyDown()} advice`) : refusal;
    const waits = outbox.waiting().length;
    fill(panel, { advice, is_gone, is_stuck: stuck(), waits, will_go: waits && !is_gone });
    list(panel.querySelector("ul"), "a-change", waitingLines(keeper));
  },
};

/** @type {HTMLDialogElement | null} */
let open = null;
let asked = { question: "", isPutOff: false };

/** What a panel is cloned with. @param {View} view */
function valuesOf({ sheet }) {
  const [round, isOver] = [sheet.rounds.length + 1, Boolean(winnersOf(sheet))];
  const plays_on = isOver && !sheet.ended;
  return {
    round,
    finished: isOver,
    seating: !isOver,
    plays_on,
    in_play: !plays_on,
    for_points: !forChips(sheet.rules),
  };
}

/** With no game, there is only a game to start and what waits. @type {(view: View | null, keeper: Keeper) => void} */
export function drawPanels(view, keeper) {
  // Another tab may have taken back the last thing that there was to undo.
  if (showing.panel === "undo" && view?.steps.length === 1) return closePanel();
  const canOpen =
    view || (showing.panel === "another" ? tableShown(view) : showing.panel === "waiting");
  const name = showing.panel in PANELS && canOpen ? showing.panel : "";
  const isNew = (open?.dataset.name ?? "") !== name;
  if (isNew) {
    open?.close();
    open?.remove();
    open = name
      ? /** @type {HTMLDialogElement} */ (clone(`panel-${name}`, view ? valuesOf(view) : {}))
      : null;
  }
  if (open) {
    open.dataset.name = name;
    if (isNew) document.body.append(open);
    PANELS[name](open, /** @type {View} */ (view), keeper, isNew);
    if (isNew) open.showModal();
  }
  drawQuestion(keeper);
}

/** htmx has put it in its dialog. It comes up by itself once, and again from the signal's line. */
function drawQuestion(/** @type {Keeper} */ keeper) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("panel-question"));
  const { heldUp, item } = sender.questioned() ?? {};
  const question = heldUp?.question ?? "";
  if (question !== asked.question) {
    asked = { question, isPutOff: Boolean(question) && asked.isPutOff };
    for (const button of all(dialog, ".answers button")) {
      button.setAttribute("disabled", "");
      setTimeout(() => button.removeAttribute("disabled"), SETTLE_MS);
    }
  }
  if (!question || asked.isPutOff) return dialog.close();
  if (dialog.open) return;
  const view = item && keeper.view(item.game);
  const step = view?.steps.filter(({ entry }) => entry.token === item?.token).pop();
  const line =
    view && step ? lineOf(view, step) : { title: item?.route === "new/" && say("did opened") };
  fill(dialog, {
    refused: [line.title, line.figures].filter(Boolean).join(" · "),
    can_mend: line.panel,
  });
  for (const link of all(dialog, "[data-mend]")) link.dataset.panel = String(line.panel);
  dialog.showModal();
  all(dialog, "h2")[0]?.focus();
}

/** Whether there is one. */
export function askAgain() {
  asked.isPutOff = false;
  changed();
  return Boolean(asked.question);
}

/** @param {Event} event */
function dismiss(event) {
  event.preventDefault();
  if (!hit(event, "#panel-question")) return closePanel();
  asked.isPutOff = true;
  changed();
}

addEventListener("cancel", (event) => hit(event, ".panel, .big") && dismiss(event), true);

document.addEventListener("click", (event) => {
  const isBeside = event.target instanceof HTMLDialogElement && event.offsetY < 0;
  if (isBeside || hit(event, "dialog [data-close]")) dismiss(event);
  if (hit(event, "[data-mend]")) asked.isPutOff = true;
  if (hit(event, "[data-save-file]")) saveToAFile(outbox);
  const first = hit(event, "[data-discard]") && stuck();
  if (!first) return;
  const discard = (/** @type {string} */ game) => {
    for (const { token } of outbox.waiting(game)) {
      outbox.remove(token);
      discard(token);
    }
  };
  discard(first.game);
  sender.heldUp.delete(first.game);
  closePanel();
});

addEventListener("toggle", (event) => hit(event, "#tonights-games") && changed(), true);

/** @type {(form: HTMLFormElement, choice: string, keeper: Keeper) => void} */
export function answerQuestion(form, choice, keeper) {
  const { item } = sender.questioned() ?? {};
  if (item && choice === "mend") {
    keeper.mend(item, fieldsIn(form));
    sender.heldUp.delete(item.game);
    sender.send();
  } else {
    sender.answer(choice);
  }
  changed();
}
