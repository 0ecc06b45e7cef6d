// Sentences in the page's language. Templates are single double-quoted literals, so that they can be found.
import catalogue from "/ui/messages.js";

const plurals = new Intl.PluralRules(document.documentElement.lang);
// The order of the forms in a catalogue.
const FORMS = ["one", "few", "many", "other"].filter((form) => plurals.resolvedOptions().pluralCategories.includes(form));

const expand = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const t = (template, values = {}) => expand(catalogue[template]?.[0] ?? template, values);

/** A sentence whose grammar follows the whole number `{n}`. */
export function tn(singular, plural, n, values = {}) {
  const forms = catalogue[singular] ?? [singular, plural];
  const form = FORMS.indexOf(plurals.select(Number(n)));
  return expand(forms[Math.min(form, forms.length - 1)], { n, ...values });
}
