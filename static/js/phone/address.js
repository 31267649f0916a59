// Keeps the address and the page's links with the game and the panel that are showing. A panel is
// named after the "#", so that Back closes it and a reload needs no more than the game's page.

import { closeMenu } from "../buttons.js";
import { all, byId } from "../fill.js";
import { keepForNoSignal, PLAY } from "./offline.js";
import { isGameId } from "./outbox.js";
import { changed, outbox } from "./phone.js";
import { gameUrl } from "./sender.js";

/** `game` is an id, or the token of the post that begins it. */
export const showing = { game: "", panel: location.hash.slice(1) };
let linked = (byId("board").dataset.ids ?? "").split(" ");
let kept = "";
let scrolledTo = 0;
// The browser would scroll back even after a Save, and hide what it has changed.
history.scrollRestoration = "manual";

/** @param {string} panel */
export function openPanel(panel) {
  closeMenu();
  if (!showing.panel) scrolledTo = scrollY;
  const how = showing.panel ? "replaceState" : "pushState";
  history[how](
    { ...history.state, isPanel: history.state?.isPanel || !showing.panel },
    "",
    `#${panel}`,
  );
  showing.panel = panel;
  changed();
}

/** The page returns to where it was when the panel opened, unless it is to be `atTheTop`. */
export function closePanel({ atTheTop = false } = {}) {
  if (atTheTop) scrolledTo = 0;
  if (showing.panel && history.state?.isPanel) history.back();
  else if (showing.panel) history.replaceState(history.state, "", location.pathname);
  showing.panel = "";
  changed();
}

addEventListener("popstate", () => {
  showing.panel = location.hash.slice(1);
  changed();
  if (!showing.panel) scrollTo(0, scrolledTo);
});

/** @type {(game: Game, isOver: boolean) => void} */
export function follow({ id, session, table }, isOver) {
  const url = isGameId(id) ? gameUrl(id) : PLAY;
  const isSettled = location.hash.slice(1) === showing.panel;
  if (isSettled && (location.pathname + location.search !== url || history.state?.game !== id)) {
    history.replaceState({ ...history.state, game: id }, "", url + location.hash);
    outbox.store.set("commit showing", id);
    outbox.store.set("commit table", table);
  }
  // At a result too, since tonight's other games are then added up.
  if (kept !== `${url} ${isOver}` && isGameId(id)) keepForNoSignal(table, url);
  kept = `${url} ${isOver}`;

  const ids = [id, session, table];
  if (String(ids) === String(linked)) return;
  const templates = /** @type {HTMLTemplateElement[]} */ (all(document, "template"));
  for (const root of [document.body, ...templates.map(({ content }) => content)]) {
    for (const name of ["href", "action", "formaction"]) {
      for (const element of all(root, `[${name}]:not(#stored *, #stored-result *)`)) {
        const was = element.getAttribute(name) ?? "";
        element.setAttribute(
          name,
          linked.reduce((to, old, at) => to.replace(old, ids[at]), was),
        );
      }
    }
  }
  linked = ids;
}
