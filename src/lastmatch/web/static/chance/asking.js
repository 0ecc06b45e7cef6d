// A page whose form is its question. The form is kept in the address, so any answer can be shared.
import { isOn } from "../site/api.js";
import { announce, bringIntoView, byId, fill, reporting } from "../site/dom.js";
import { drawSteps } from "../play/steps.js";

const named = (form) => [...form.elements].filter((field) => field.name);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value.trim());

function restore(form) {
  const query = new URLSearchParams(location.search);
  for (const field of named(form).filter(({ name }) => query.has(name))) {
    const value = query.get(field.name);
    if (field.type === "checkbox") field.checked = isOn(value);
    else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
  }
}

function reveal(shown) {
  for (const section of document.querySelectorAll("#answer, #trial")) section.hidden = !shown;
}

/**
 * Answer the form now and whenever it is sent, and return the function that does so.
 * That function brings the elements that it is given into view. Sending the form does so for `result`.
 * `fetchAnswer(values)` may give null for no answer. `show` gets only the latest answer.
 */
export function asking(fetchAnswer, show, result = byId("trial")) {
  const form = byId("setup");
  let latest = 0;
  const ask = (...wanted) => reporting(byId("problem"), async () => {
    const turn = ++latest;
    const values = Object.fromEntries(named(form).map((field) => [field.name, valueOf(field)]));
    history.replaceState(null, "", `?${new URLSearchParams(values)}`);
    byId("answer").setAttribute("aria-busy", true);
    let answer = null;
    try {
      answer = await fetchAnswer(values);
    } catch (error) {
      if (turn === latest) throw error;
    } finally {
      if (turn === latest) {
        byId("answer").removeAttribute("aria-busy");
        reveal(answer !== null);
      }
    }
    if (answer === null || turn !== latest) return;
    fill(byId("steps"), drawSteps(answer.steps));
    show(answer, values);
    bringIntoView(wanted);
    announce(byId("steps").querySelector("p").textContent);
  });
  restore(form);
  form.addEventListener("submit", (event) => { event.preventDefault(); ask(result); });
  form.addEventListener("change", ({ target }) => target.type !== "text" && ask());
  queueMicrotask(ask);
  return ask;
}

/** A chance from the API as a number: it may be a fraction too long for a float's range. */
export function toNumber(value) {
  if (typeof value === "number") return value;
  const [above, below = 1] = value.split("/");
  return Number((BigInt(above) * 10n ** 15n) / BigInt(below)) / 1e15;
}

export const percent = (chance, digits = 1) => `≈${(100 * chance).toFixed(digits)}%`;

export const atRandom = (items) => items[Math.floor(Math.random() * items.length)];
