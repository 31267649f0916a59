// Puts values into markup that the server drew. Text is always text, so a name is never markup.
//
//   data-text="key"  shows the value;  data-if="key" or "!key"  is hidden without it.
//   In a <template>: {key} stands for the value, and data-only="key" is left out without it.

/** @typedef {Record<string, unknown>} Values */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => any} */
export const dataOf = (id) => JSON.parse(byId(id).textContent ?? "");

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
export const all = (root, selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const hit = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * What is right already is left alone, so that a screen reader does not read it out again.
 * @type {(root: ParentNode, values: Values) => void}
 */
export function fill(root, values) {
  for (const slot of all(root, "[data-text], [data-if]")) {
    const { text = "", if: condition = "" } = slot.dataset;
    const key = condition.replace("!", "");
    const hidden = Boolean(values[key]) === (key !== condition);
    if (key in values && slot.hidden !== hidden) slot.hidden = hidden;
    if (!(text in values)) continue;
    const value = String(values[text] ?? "");
    if (slot instanceof HTMLProgressElement) slot.value = Number(value);
    else if (slot.textContent !== value) slot.textContent = value;
    if (slot.dataset.length) slot.dataset.length = String(value.length);
  }
}

/** @type {(id: string, values?: Values) => HTMLElement} */
export function clone(id, values = {}) {
  const copy = document.importNode(/** @type {HTMLTemplateElement} */ (byId(id)).content, true);
  for (const part of all(copy, "[data-only]")) if (!values[part.dataset.only ?? ""]) part.remove();
  const walker = document.createTreeWalker(copy);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const piece of node instanceof Element ? node.attributes : [node]) {
      if (!piece.nodeValue?.includes("{")) continue;
      piece.nodeValue = piece.nodeValue.replace(/{(\w+)}/g, (_, key) => String(values[key] ?? ""));
    }
  }
  return /** @type {HTMLElement} */ (copy.firstElementChild);
}

/** @type {WeakMap<Element, string>} */
const listed = new WeakMap();

/** Says that the server drew these rows. @type {(parent: Element, rows: Values[]) => void} */
export const holds = (parent, rows) => void listed.set(parent, JSON.stringify(rows));

/**
 * Gives `parent` a clone of the template for each row, unless it has just those. Whether it did.
 * @type {(parent: Element | null, id: string, rows: Values[]) => boolean}
 */
export function list(parent, id, rows) {
  if (!parent || listed.get(parent) === JSON.stringify(rows)) return false;
  holds(parent, rows);
  parent.textContent = "";
  parent.append(...rows.map((row) => clone(id, row)));
  return true;
}

/** For a screen reader. @param {string} text */
export function announce(text) {
  byId("say").textContent = text;
}
