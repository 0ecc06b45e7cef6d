// The two players and their clocks. The server owns the time; these only count down between its messages.
import { get } from "../site/api.js";
import { announce, element, fill } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { myId, nameOf, signed } from "./player.js";

const LOW_MS = 10_000;

/** Rounded up, so that a clock reads zero only when it is. */
export function formatClock(ms) {
  const tenths = Math.ceil(Math.max(0, ms) / 100);
  if (tenths < LOW_MS / 100) return `0:0${(tenths / 10).toFixed(1)}`;
  const seconds = Math.ceil(tenths / 10);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Seats {
  #players = new Map(); // By id: the player, null if deleted, or undefined while they are asked for.
  #match;
  #clocks = [0, 1].map(() => element("span", { class: "clock", role: "timer" }));
  #cards = [0, 1].map(() => element("div", { class: "seat" }));
  #labels = [0, 1].map(() => element("div", { class: "who" }));

  constructor(container) {
    this.container = container;
    this.#cards.forEach((card, seat) => fill(card, this.#labels[seat], this.#clocks[seat]));
  }

  /** What to call the player in a seat. */
  name(seat) {
    const id = this.#match.players[seat];
    const player = this.#players.get(id);
    return nameOf(id, player === undefined ? t("Player {number}", { number: seat + 1 }) : player?.name);
  }

  /** Ask who the players are, if that is not known yet: whether anything was learnt. */
  async meet(match) {
    const strangers = match.players.filter((id) => id !== null && !this.#players.has(id));
    await Promise.all(strangers.map((id) => {
      this.#players.set(id, undefined);
      return get(`/api/v1/players/${id}`).then(
        (player) => this.#players.set(id, player),
        (error) => (error.status === 404 ? this.#players.set(id, null) : this.#players.delete(id)));
    }));
    return strangers.some((id) => this.#players.has(id));
  }

  show(match) {
    this.#match = match;
    const order = match.players[1] === myId() && myId() ? [1, 0] : [0, 1];
    if (this.container.firstChild !== this.#cards[order[0]]) fill(this.container, order.map((seat) => this.#cards[seat]));
    for (const seat of order) {
      const player = this.#players.get(match.players[seat]);
      const linked = player && !player.bot && match.status !== "playing";
      this.#cards[seat].classList.toggle("to-move", match.status === "playing" && match.ply % 2 === seat);
      fill(this.#labels[seat],
        element(linked ? "a" : "span", { class: "name", href: linked && `/players/${player.id}`, dir: "auto" }, this.name(seat)),
        element("small", {}, player ? this.#details(player, seat) : match.view.sides[seat]));
    }
  }

  /** Draw the clocks as they are so long after the last message. */
  tick(elapsed) {
    const match = this.#match;
    this.#clocks.forEach((clock, seat) => {
      clock.hidden = !match.clocks_ms;
      if (!match.clocks_ms) return;
      const running = match.clock_runs && match.ply % 2 === seat;
      const left = match.clocks_ms[seat] - (running ? elapsed : 0);
      const low = left < LOW_MS;
      if (low && running && match.turn === myId() && !clock.classList.contains("low")) announce(t("You have less than 10 seconds."));
      clock.classList.toggle("low", low);
      if (clock.textContent !== formatClock(left)) clock.textContent = formatClock(left);
    });
  }

  #details(player, seat) {
    if (player.bot) return t("Bot");
    const change = this.#match.rating_changes[seat];
    const rating = change === null ? `${player.rating}${player.provisional ? "?" : ""}` : `${this.#match.ratings[seat]} ${signed(change)}`;
    // A game whose sides differ is never rated, and a phone has room for only one of the two.
    const detail = this.#match.view.sides[seat] ?? rating;
    return player.id === myId() ? `${t("You")} · ${detail}` : detail;
  }
}
