// A form whose choices live in the page's address, with the two fields of game_choice.html.
import { isOn, link } from "../site/api.js";
import { showFamily } from "../play/game_choice.js";

const fieldsOf = (form) => [...form.elements].filter((field) => field.name && field.name !== "family");

export const valuesOf = (form) =>
  Object.fromEntries(fieldsOf(form).map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));

/** Fill the form from the address or else `usual`. `changed` hears of each change. */
export function bindForm(form, usual, changed) {
  const query = new URLSearchParams(location.search);
  const { lang } = document.documentElement;
  // A language that only followed the page's goes on following it.
  if (query.get("language") === history.state?.lang) query.set("language", lang);
  for (const field of fieldsOf(form)) {
    const given = query.get(field.name) ?? usual[field.name];
    const offered = !field.options || [...field.options].some((option) => option.value === given);
    if (field.type === "checkbox") field.checked = isOn(given);
    else if (given !== undefined && offered) field.value = given;
  }
  showFamily(form.elements);

  function update(event) {
    event?.preventDefault();
    if (event?.target === form.elements.family) form.elements.game.value = event.target.value;
    else showFamily(form.elements);
    changed(event);
    history.replaceState({ lang }, "", link(location.pathname, valuesOf(form)));
  }

  form.addEventListener("change", update);
  form.addEventListener("submit", update);
  return update;
}
