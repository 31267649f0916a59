// The server's words, in the reader's language, and numbers as a score sheet writes them.

/** @type {Words} */
const words = {};
let plurals = new Intl.PluralRules("en");

/** @type {(more: Words, language: string) => void} */
export function learnWords(more, language) {
  Object.assign(words, more);
  plurals = new Intl.PluralRules(language);
}

export const language = () => plurals.resolvedOptions().locale;

/** @type {(key: string) => boolean} */
export const hasWords = (key) => key in words;

/** @type {(key: string) => Record<string, string>} */
export const tableOf = (key) => /** @type {Record<string, string>} */ (words[key]);

/**
 * A phrase that counts something takes its count as `n`.
 * @type {(key: string, values?: Record<string, string | number>) => string}
 */
export function say(key, values = {}) {
  const phrase = words[key];
  if (typeof phrase === "string") return filled(phrase, values);
  return filled(phrase[plurals.select(Number(values.n))] ?? phrase.other, values);
}

/** @type {(pattern: string, values: Record<string, string | number>) => string} */
const filled = (pattern, values) =>
  pattern.replace(/%\((\w+)\)[sd]/g, (_, name) => String(values[name]));

/** @type {(items: string[]) => string} */
export const commaJoined = ([first = "", ...rest]) =>
  rest.reduce((most, next) => say("comma", { most, next }), first);

/** @param {string[]} items */
export function listed(items) {
  if (items.length < 2) return items.join("");
  return say("and", { most: commaJoined(items.slice(0, -1)), last: items[items.length - 1] });
}

/** @type {(amount: number) => string} */
export const signed = (amount) => (amount > 0 ? `+${amount}` : plain(amount));

/** @type {(amount: number) => string} */
export const plain = (amount) => String(amount).replace("-", "−");

/** @type {(amount: number, rules: Rules) => string} */
export const total = (amount, rules) => (rules.currency === "chips" ? signed : plain)(amount);

/** @type {(text: string) => string} */
export const isolated = (text) =>
  /[\u0590-\u08ff\ufb1d-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;

/**
 * As scoring.words.amounts.money. `whole` leaves out decimals that are zero.
 * @type {(cents: bigint, sign: string, whole: boolean, plus?: string) => string}
 */
export function money(cents, sign, whole, plus = "+") {
  const { group, point, sign_last } = tableOf("money");
  const digits = String(cents).replace("-", "").padStart(3, "0");
  const decimals = whole && digits.endsWith("00") ? "" : point + digits.slice(-2);
  const figure = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, group) + decimals;
  const lead = cents < 0 ? "−" : plus.repeat(Number(cents > 0));
  if (sign && (sign_last || /[\p{L}.]$/u.test(sign)))
    return `${lead}${figure}\xa0${isolated(sign)}`;
  return lead + isolated(sign) + figure;
}

/** @type {(chips: number, stakes: Stakes, plus?: string) => string} */
export const worth = (chips, { chip_cents, sign }, plus) =>
  money(BigInt(chips) * BigInt(chip_cents), sign, chip_cents % 100 === 0, plus);
