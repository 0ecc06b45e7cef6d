// Two heaps. The match that is tapped goes, and so does the other heap.
import { loadRenderer } from "../play/board.js";
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

const heaps = await loadRenderer("heaps");

const heapOf = (id) => id.split(":")[0];

export const covers = (tap, id) => tap === id || heapOf(tap) !== heapOf(id);

export function draw(board, cell) {
  const advice = t("Tap the match to take. Those on each side of it become the two heaps.");
  return [element("p", { class: "board-advice while-playing" }, advice), heaps.draw(board, cell)];
}
