// What both kinds of page need: one request at a time, and a game that survives a reload and a second tab.
import { byId, reporting } from "../site/dom.js";
import { recall, remember, watch } from "../site/storage.js";
import { game } from "./pegs.js";

const VERSION = 1;

/** The name of a game's record: by its mode or its day, and its settings. */
export function keyOf(name, settings = {}) {
  const { pegs, colours, repeats, blanks, palette, limit } = { ...game.board, limit: game.limit, ...settings };
  return ["mastermind", name, pegs, colours, repeats, blanks, palette, limit].join(".");
}

/** A record in the browser, which knows whether another tab has written it since this one looked. */
export class Record {
  #seen;

  constructor(key) {
    this.key = key;
  }

  get isStale() {
    return JSON.stringify(recall(this.key, VERSION, null)) !== this.#seen;
  }

  load(fallback) {
    const value = recall(this.key, VERSION, null);
    this.#seen = JSON.stringify(value);
    return value ?? fallback;
  }

  save(value) {
    remember(this.key, VERSION, value);
    this.load();
  }

  /** Run an action whenever the record has gone stale. */
  follow(action) {
    watch(this.key, () => this.isStale && alone(action));
  }
}

/** Run an action and show why it failed, unless another is running: a double tap counts once. */
export async function alone(action) {
  const board = byId("game");
  if (board.getAttribute("aria-busy") === "true") return;
  board.setAttribute("aria-busy", "true");
  try {
    await reporting(byId("problem"), action, () => alone(action));
  } finally {
    board.setAttribute("aria-busy", "false");
  }
}
