// Players' names as people type them: the twin of scoring.words.text. It is pure.

import { isolated, tableOf } from "./words.js";

const COLOURS = 12;

/** @type {(text: string) => string[]} */
export const namesIn = (text) =>
  text
    .split(/[,;\t\n\r\u2028\uff0c\uff1b\u3001\u060c\u061b]/)
    .map((part) => part.replace(/(?![\u200c\u200d])\p{Cf}/gu, "").replace(/\s+/g, " "))
    .map((part) => part.trim().normalize())
    .filter((part) => /[\p{L}\p{N}\p{P}\p{S}]/u.test(part));

/** Equal for "ana" and "Ana", and for a straight and a curly apostrophe. @param {string} name */
export function spelling(name) {
  const typed = [...name].map((mark) => tableOf("swapped")[mark] ?? mark).join("");
  const folded = typed.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return folded.replace(/[\p{DI}\u0640]|(?<kept>i)\u0307/gu, "$<kept>").replace(/-+/g, "-");
}

/** @type {(players: Player[], name: string) => Player | undefined} */
export const called = (players, name) =>
  players.find((one) => one.name.toLowerCase() === name.toLowerCase()) ??
  players.find((one) => spelling(one.name) === spelling(name));

/**
 * The table's player of this name, or a new one. Their look holds until the server gives one.
 * @type {(name: string, known: Player[], beside: Player[]) => Player}
 */
export function playerCalled(name, known, beside) {
  const colours = Array.from({ length: COLOURS }, (_, colour) => colour);
  const colour = colours.find((one) => beside.every((player) => player.colour !== one)) ?? 0;
  const [first, ...rest] = name.replace(/\s/g, "");
  const badges = ["", ...rest].map((letter) => first.toUpperCase() + letter);
  const badge = badges.find((one) => beside.every((player) => player.badge !== one)) ?? first;
  return called([...beside, ...known], name) ?? { name, short: isolated(name), colour, badge };
}
