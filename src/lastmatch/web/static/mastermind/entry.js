// Entering a guess and a reply, by touch or by keyboard.
import { ApiError } from "../site/api.js";
import { announce, button, element, fill } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { PLACES, game, nameOf, pegView } from "./pegs.js";

const BAD_INPUT = 422;
const SYMBOLS = game.pegs.map((peg) => peg.symbol);

/** A row of holes and a tray of pegs. With `holding`, each hole can keep its peg for the next row. */
export class CodeEntry {
  #pegs = PLACES.map(() => null);
  #at = 0;
  #holes = PLACES.map((place) => button("", () => this.#moveTo(place), { class: "socket", onfocus: () => this.#moveTo(place) }));
  #holds = PLACES.map((place) =>
    button(t("hold"), (event) => this.#toggle(event.currentTarget), {
      class: "hold",
      "aria-pressed": "false",
      "aria-label": t("hold peg {place} for the next row", { place: place + 1 }),
    }),
  );
  /** Whether the player has changed the pegs since they were last set. */
  touched = false;

  constructor(submit, { holding = false } = {}) {
    const holes = PLACES.map((place) => element("span", { class: "place" }, this.#holes[place], holding && this.#holds[place]));
    const tray = game.pegs.map(({ symbol, name }) => button(pegView(symbol), () => this.#put(symbol), { class: "socket", "aria-label": name }));
    this.node = element(
      "div",
      { onkeydown: (event) => this.#press(event, submit) },
      element("div", { class: "holes", role: "group", "aria-label": t("Your guess") }, holes),
      element("div", { class: "tray", role: "group", "aria-label": t("Pegs to choose from") }, tray),
    );
    this.#draw();
  }

  get pegs() {
    return [...this.#pegs];
  }

  /** The code. Throws a refusal that is fit to show while a hole is empty. */
  read() {
    if (this.#pegs.includes(null)) throw new ApiError(t("Fill every hole first."), BAD_INPUT);
    return this.#pegs.join("");
  }

  set(pegs = []) {
    this.#pegs = PLACES.map((place) => pegs[place] ?? null);
    this.touched = false;
    this.#moveTo(Math.max(0, this.#pegs.indexOf(null)));
  }

  keepHeld() {
    this.set(this.#pegs.map((peg, place) => (this.#isHeld(place) ? peg : null)));
  }

  releaseHolds() {
    for (const hold of this.#holds) hold.setAttribute("aria-pressed", "false");
  }

  focus() {
    this.#holes[this.#at].focus({ preventScroll: true });
  }

  #isHeld(place) {
    return this.#holds[place].getAttribute("aria-pressed") === "true";
  }

  #toggle(hold) {
    hold.setAttribute("aria-pressed", String(hold.getAttribute("aria-pressed") !== "true"));
  }

  #change(symbol) {
    this.#pegs[this.#at] = symbol;
    this.touched = true;
    announce(this.#label(this.#at));
    this.#draw();
    this.node.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #put(symbol) {
    this.#change(symbol);
    this.#moveTo(PLACES.find((place) => place > this.#at && !this.#isHeld(place)) ?? this.#at);
  }

  #cycle(step) {
    const index = SYMBOLS.indexOf(this.#pegs[this.#at]);
    this.#change(SYMBOLS[((index < 0 ? Math.min(step, 0) : index + step) + SYMBOLS.length) % SYMBOLS.length]);
  }

  #erase() {
    if (this.#pegs[this.#at] === null) this.#moveTo(this.#at - 1);
    this.#change(null);
  }

  #moveTo(place) {
    this.#at = Math.min(Math.max(place, 0), PLACES.length - 1);
    this.#draw();
    if (this.#holes.includes(document.activeElement)) this.focus();
  }

  #press(event, submit) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = game.pegs.find(({ symbol, label }) => [symbol, label].includes(event.key.toUpperCase()));
    const actions = {
      ArrowLeft: () => this.#moveTo(this.#at - 1),
      ArrowRight: () => this.#moveTo(this.#at + 1),
      ArrowUp: () => this.#cycle(-1),
      ArrowDown: () => this.#cycle(1),
      Backspace: () => this.#erase(),
      Delete: () => this.#change(null),
      Enter: this.#holes.includes(event.target) && submit,
    };
    const action = typed ? () => this.#put(typed.symbol) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    this.focus();
    action();
  }

  #label(place) {
    return t("Peg {place}: {colour}", { place: place + 1, colour: nameOf(this.#pegs[place]) });
  }

  #draw() {
    this.#holes.forEach((hole, place) => {
      // Replacing the peg between a press and its release would lose the click.
      if (hole.dataset.peg !== String(this.#pegs[place])) fill(hole, pegView(this.#pegs[place]));
      hole.dataset.peg = this.#pegs[place];
      hole.setAttribute("aria-label", this.#label(place));
      hole.setAttribute("aria-current", String(place === this.#at));
      hole.tabIndex = place === this.#at ? 0 : -1;
    });
  }
}

/** Two rows of radio buttons: how many black, and how many white. Goes inside a form. */
export class ReplyEntry {
  constructor() {
    const counts = [...PLACES, PLACES.length];
    const choice = (name, count) => element("label", {}, element("input", { type: "radio", name, value: count }), element("span", {}, `${count}`));
    const group = (name, title) =>
      element("fieldset", { class: "counts" }, element("legend", {}, element("span", { class: `mark ${name}` }), title), counts.map((count) => choice(name, count)));
    this.node = element("div", {}, group("black", game.digits ? t("Bulls") : t("Black pegs")), group("white", game.digits ? t("Cows") : t("White pegs")));
    this.set();
  }

  read() {
    const count = (name) => Number(this.node.querySelector(`[name=${name}]:checked`).value);
    return { black: count("black"), white: count("white") };
  }

  set({ black, white } = { black: 0, white: 0 }) {
    for (const [name, count] of Object.entries({ black, white })) this.node.querySelector(`[name=${name}][value="${count}"]`).checked = true;
  }

  focus() {
    this.node.querySelector(":checked").focus({ preventScroll: true });
  }
}
