// Rows of pins. Tap a pin to knock it down, and perhaps its neighbour too.
import { loadRenderer } from "../play/board.js";
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

const heaps = await loadRenderer("heaps");

export function draw(board, cell) {
  const name = (size) => t("A row of {size}", { size });
  const piece = (id, number) => cell(id, element("span", { class: "pin" }), element("span", { class: "unseen" }, String(number)));
  const standing = board.heaps.filter(({ size }) => size !== "0");
  return heaps.sideBySide("pins", t("Tap one pin, or two that stand side by side."), heaps.draw({ ...board, heaps: standing }, cell, { name, piece }));
}
