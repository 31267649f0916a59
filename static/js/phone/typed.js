// Reads what was typed in a panel's form, for a phone that can't ask the server.

import { all } from "../fill.js";
import { language, tableOf } from "../words.js";
import { fault } from "./refusals.js";

const NAME = 40;
const SIGN = 5;
const LARGEST_CHIP = 1_000_000;
// As in scoring.words.currencies.
const COINS = { p: /^(p|pence)$/, c: /^(c|¢|cts?|cents?)$/ };
const MADE_OF = { p: /^£$/, c: /\$|^(€|usd|cad|aud|nzd|brl|mxn|chf|fr|zar|r)$/ };
// As in scoring.forms.fields.
const GROUPED = /^([1-9]\d{0,2}([., '])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d\d?))?$/;
// How a post travels is the outbox's business.
const NOT_CONTENT = ["csrfmiddlewaretoken", "token", "seen", "question"];

/** Thrown where a form can't be taken. */
export class Refused extends Error {
  /** @type {(fault: Fault, box?: Element | null) => never} */
  static because(fault, box) {
    throw Object.assign(new Refused(fault.code), { fault, box });
  }

  /** @type {Fault} */
  fault = { code: "" };
  /** @type {HTMLElement | undefined} */
  box;
}

/** Takes 1000, 1,000 and 1 000 alike. @param {HTMLInputElement} box */
function wholeNumber(box) {
  const [text, most] = [box.value.normalize("NFKC").trim(), Number(box.dataset.most)];
  const [, figure] = text.match(/^\+?(\d+|[1-9]\d{0,2}(?:[,. '’]\d{3})+)(?:[.,]00?)?$/) ?? [];
  const number = figure ? Number(figure.replace(/\D/g, "")) : Number.NaN;
  if (text && !(number <= most)) Refused.because(fault("whole_number", { least: 0, most }), box);
  return text && String(number);
}

/** The form's fields that are in sight or folded away, with its numbers plain. @type {(form: HTMLFormElement, button?: HTMLElement | null) => URLSearchParams} */
export function fieldsIn(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  const [name, value] = ["name", "value"].map((part) => button?.getAttribute(part));
  if (name) fields.set(name, value ?? "");
  for (const box of /** @type {HTMLInputElement[]} */ (all(form, "[data-most]"))) {
    const isOut =
      getComputedStyle(box.closest(".only-chips") ?? box.parentElement ?? box).display === "none";
    fields.set(box.name, isOut ? "" : wholeNumber(box));
  }
  for (const one of NOT_CONTENT) fields.delete(one);
  return fields;
}

/** @type {(sign: string, signs: Record<string, RegExp>) => string} */
function coinFor(sign, signs) {
  const key = sign.toLowerCase().replace(/[. ]/g, "");
  return (
    Object.keys(signs).find((coin) => signs[coin].test(tableOf("currencies")[key] ?? key)) ?? ""
  );
}

/**
 * What a figure is worth with the signs around it and in the box beside it, and in which currency.
 * @type {(hundredths: number, signs: string[], hasCents: boolean, refuse: (code: string, sign?: string) => void) => [number, string]}
 */
function priced(hundredths, [before, after, beside], hasCents, refuse) {
  const coin = coinFor(after, COINS);
  if (!coin) {
    if (before !== after && /^\p{Sc} \p{Sc}$/u.test(`${before} ${after}`))
      refuse("other_currency", before);
    return [hundredths, before || after || beside];
  }
  // A table may have been counting in "p" as if that were a currency.
  if (!before && coinFor(beside, COINS) === coin) return [hundredths, beside];
  if (before ? !hasCents : hundredths % 100) refuse("mixed_coins");
  const sign = before || beside || (coin === "p" ? "£" : "");
  if (!sign) refuse("whose_cents");
  if (coinFor(sign, MADE_OF) !== coin) refuse("other_currency", sign);
  return [before ? hundredths : hundredths / 100, sign];
}

/** As scoring.words.numbers.is_in_thousands. @param {string} figure */
function isInThousands(figure) {
  const [, mark] = figure.match(/^[1-9]\d{0,2}(\D)\d{3}$/) ?? [];
  return language() !== "en" && mark === (1_000_000).toLocaleString(language())[1];
}

/** Its whole part and its decimals, unless it could be misread. @param {string} figure */
function partsOf(figure) {
  const plain = !isInThousands(figure) && figure.match(/^(\d*)(?:[.,](\d+))?$/);
  const [, whole, , inGroups] = figure.match(GROUPED) ?? [];
  const [units, cents = ""] = plain ? plain.slice(1) : [whole?.replace(/\D/g, ""), inGroups];
  return (units || cents) && cents.length <= 2 ? [units, cents] : [];
}

/** Takes 0.25 and 0,25 alike, thousands that are clearly so, and a sign on either side. @type {(fields: URLSearchParams, box: Element | null) => void} */
export function tidyPrice(fields, box) {
  const text = (fields.get("chip_value") ?? "").normalize("NFKC").trim();
  const price =
    /^([\p{L}\p{Sc}/]*|\p{L}+\. ) ?([.,]?\d(?:[\d., ']*\d)?)(?:[.,]-)? ?([\p{L}\p{Sc}][\p{L}\p{Sc}.]*)?$/u;
  const [, before = "", figure = "", after = ""] = text.replace(/’/g, "'").match(price) ?? [];
  const [whole = "", cents = ""] = partsOf(figure);
  const isUnclear = /\p{L}$/u.test(before) && !whole;
  if (text && (!(whole || cents) || isUnclear)) Refused.because(fault("amount"), box);
  const [worth, sign] = priced(
    Number(whole + cents.padEnd(2, "0")),
    [before, after, fields.get("sign") ?? ""].map((part) => part.trim()),
    cents.length === 2,
    (code, sign = "") => Refused.because(fault(code, { typed: text, sign }), box),
  );
  if (worth > LARGEST_CHIP * 100) Refused.because(fault("amount"), box);
  if ([...sign].length > SIGN) Refused.because(fault("sign_too_long", { most: SIGN }), box);
  fields.set("chip_value", text && (worth / 100).toFixed(2));
  fields.set("sign", sign);
}

/** @type {(name: string, box: Element | null) => void} */
export function checkLength(name, box) {
  const letters = [...name];
  if (letters.length <= NAME) return;
  Refused.because(
    fault("name_too_long", { start: letters.slice(0, 20).join(""), most: NAME }),
    box,
  );
}
