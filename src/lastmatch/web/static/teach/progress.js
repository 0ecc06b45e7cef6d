// How far each lesson has come in this browser.
import { recall, remember } from "../site/storage.js";

const all = () => recall("lessons", 1, {});

/** `{ at, of, done }`: the screen reached, their number, and whether it was ever finished. */
export const progressOf = (slug) => all()[slug] ?? { at: 0, of: 0, done: false };

export function saveProgress(slug, at, of) {
  const done = progressOf(slug).done || at === of;
  remember("lessons", 1, { ...all(), [slug]: { at: at % of, of, done } });
}
