// Heaps to throw away or cut. A heap's first match stands for all of it; any other, for a cut before it.
import { loadRenderer } from "../play/board.js";
import { t } from "../site/i18n.js";

const heaps = await loadRenderer("heaps");

export const covers = (tap, id) => (tap.endsWith(":1") ? heaps.covers(tap, id) : tap === id);

export function draw(board, cell) {
  const advice = board.throws
    ? t("Tap a heap's first match to throw it away, or a later one to cut there.")
    : t("Tap each match that starts a new heap.");
  return heaps.sideBySide("cuts", advice, heaps.draw(board, cell));
}
