// Which bots have been beaten, for each family of games.
import { recall, remember } from "../site/storage.js";

export const LEVELS = ["easy", "medium", "hard"];

const all = () => recall("beaten", 1, {});

export const beaten = (family) => all()[family] ?? [];

export function recordWin(family, level) {
  remember("beaten", 1, { ...all(), [family]: [...new Set([...beaten(family), level])] });
}

/** The bot after the strongest one beaten. */
export function nextLevel(family) {
  const strongest = Math.max(-1, ...beaten(family).map((level) => LEVELS.indexOf(level)));
  return LEVELS[Math.min(strongest + 1, LEVELS.length - 1)];
}
