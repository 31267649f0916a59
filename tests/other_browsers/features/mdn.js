// MDN's browser-compat-data. A feature is a path in it, such as "css.selectors.has".

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const entry = (feature) =>
  feature
    .split(".")
    .reduce((part, name) => (part && Object.hasOwn(part, name) ? part[name] : undefined), data);

export const isKnown = (feature) => Boolean(entry(feature)?.__compat);

/** The uses of those among these features that MDN knows. */
export const uses = (place, features) =>
  features.filter(isKnown).map((feature) => ({ feature, place }));

// One collator, since localeCompare would make a new one for each of many thousand uses.
const { compare } = new Intl.Collator("en", { numeric: true });
const order = (one, other) => compare(one.replace("≤", ""), other.replace("≤", ""));

/** `spellings` are the prefixes that it is written with, where "" is none. */
export function supports(browser, version, { feature, spellings = [""] }) {
  return [entry(feature).__compat.support[browser]]
    .flat()
    .filter((told) => told.version_added && !told.flags && !told.alternative_name)
    .filter((told) => spellings.includes(told.prefix ?? ""))
    .filter((told) => !told.version_removed || order(version, told.version_removed) < 0)
    .some((told) => order(told.version_added, version) <= 0);
}
