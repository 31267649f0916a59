// The new game's players. A tap changes the list at once, with no need of the server.

import "./house-rules.js";
import { all, byId, hit, list } from "./fill.js";
import { called, namesIn, playerCalled } from "./names.js";
import { isolated } from "./words.js";

/** @typedef {{name: string, deals?: boolean}} Seated */

/** @type {(root: ParentNode, name: string) => HTMLInputElement} */
const field = (root, name) => /** @type {HTMLInputElement} */ (all(root, `[name=${name}]`)[0]);

/** The table's players. @returns {Player[]} */
const known = () => JSON.parse(byId("line-up").dataset.known ?? "[]");

/** Those in the list, and then any names that are still in the box. @returns {Seated[]} */
export function seated() {
  const rows = all(byId("line-up"), "li").flatMap((row) =>
    namesIn(field(row, "seated").value).map((name, place) => ({
      name,
      deals: !place && field(row, "deals").checked,
    })),
  );
  const box = field(byId("new-game"), "players");
  const typed = namesIn(box.value).map((name) => ({ name }));
  box.value = "";
  return [...rows, ...typed];
}

/** As the server makes it. @param {string} name */
const keyOf = (name) =>
  Array.from(new TextEncoder().encode(name), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Seated[]} rows */
export function drawLineUp(rows) {
  const focused = document.activeElement?.id ?? "";
  /** @type {Player[]} */
  const players = [];
  for (const { name } of rows) players.push(playerCalled(name, known(), players));
  // The ids go with the players, so that the focus follows one who moves.
  const keys = players.map(
    ({ name }, at) =>
      `${keyOf(name)}-${players.slice(0, at).filter((one) => one.name === name).length}`,
  );
  const values = players.map((one, at) => ({
    ...one,
    seat: at + 1,
    key: keys[at],
    said: isolated(one.name),
  }));
  const ol = all(byId("line-up"), "ol")[0];
  list(ol, "a-seat", []);
  list(ol, "a-seat", values);
  const dealer = Math.max(
    0,
    rows.findIndex(({ deals }) => deals),
  );
  for (const [place, row] of all(ol, "li").entries()) {
    field(row, "deals").checked = place === dealer;
    field(row, "up").disabled = !place;
  }
  const offered = known().filter((one) => one.is_offered);
  const others = players.filter(
    (one, at) => !offered.some(({ name }) => name === one.name) && players.indexOf(one) === at,
  );
  const pills = [...offered, ...others].map((one) => {
    const place = players.findIndex(({ name }) => name === one.name);
    const [pressed, key] = [place >= 0, keyOf(one.name)];
    return { ...one, key, pressed, place: pressed ? place + 1 : "", deals: place === dealer };
  });
  list(byId("pills"), "a-pill", pills);
  // A name has one pill, so only the list shows that it is there twice.
  if (new Set(players.map(({ name }) => name)).size < players.length)
    byId("order").setAttribute("open", "");
  document.getElementById(focused)?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const button = hit(event, "#new-game [formaction]");
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const { name, value } = button;
  const place = Number(value) - 1;
  let rows = seated();
  if (name === "remove") rows.splice(place, 1);
  if (name === "up") rows.splice(place - 1, 0, ...rows.splice(place, 1));
  if (name === "add") {
    const others = rows.filter((row) => (called(known(), row.name) ?? row).name !== value);
    rows = others.length < rows.length ? others : [...rows, { name: value }];
  }
  if (button.id === "add") byId("names").focus();
  drawLineUp(rows);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !hit(event, "#names, [name=seated]")) return;
  event.preventDefault();
  drawLineUp(seated());
});

document.addEventListener("input", (event) => {
  const box = hit(event, "#names");
  const pasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
  if (box instanceof HTMLTextAreaElement && (pasted || box.value.includes("\n")))
    drawLineUp(seated());
});

document.addEventListener("change", (event) => {
  if (hit(event, "#line-up [name=deals]")) drawLineUp(seated());
});

for (const zone of all(document, "[name=time_zone]")) {
  zone.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}
