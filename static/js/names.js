// Players' names as people type them: the twin of scoring.words.text. It is pure.

import { isolated, tableOf } from "./words.js";

const COLOURS = 12;

// Joiners and tags are not among these: Persian, emoji and flags are spelled with them.
const UNSEEN =
  /[\p{Cc}\p{Cs}\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\uffff]/gu;
const HIDDEN = /\u034f|\p{VS}|\p{Join_Control}|[\u0640\u115f\u1160\u180e]/gu;

/** @type {(text: string) => string} */
const singleSpaced = (text) => text.replace(/\p{White_Space}+/gu, " ").trim();

/** @type {(text: string) => string[]} */
export const namesIn = (text) =>
  text
    .split(/[,;\t\n\r\v\f\x85\u2028\u2029\uff0c\uff1b\u3001\u060c\u061b]/)
    .map((part) => singleSpaced(part.replace(UNSEEN, "")).normalize())
    .filter((part) => /[\p{L}\p{N}\p{P}\p{S}]/u.test(part));

/** Equal for "ana" and "Ana", and for a straight and a curly apostrophe. @param {string} name */
export function spelling(name) {
  const typed = [...name].map((mark) => tableOf("swapped")[mark] ?? mark).join("");
  // The nearest that a script has to case folding.
  const folded = typed.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  const key = folded.replace(/ς/g, "σ").normalize("NFKC").replace(HIDDEN, "");
  const unmarked = key.replace(/-+/g, "-").replace(/i\u0307/g, "i");
  return singleSpaced(unmarked.normalize("NFKC"));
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
