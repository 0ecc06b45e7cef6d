// One heap, and what the side to move is playing for.
import { loadRenderer } from "../play/board.js";
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

const heaps = await loadRenderer("heaps");

export const { covers } = heaps;

export function draw(board, cell) {
  const aim = board.side === "left"
    ? t("Left is to move, and wants an even number to be left.")
    : t("Right is to move, and wants an odd number to be left.");
  return [element("p", { class: "side-to-move while-playing" }, aim), heaps.draw(board, cell)];
}
