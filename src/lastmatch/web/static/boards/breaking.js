// Heaps that matches are taken out of. Those on each side of the hole become heaps of their own.
import { loadRenderer } from "../play/board.js";
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

const heaps = await loadRenderer("heaps");

export function draw(board, cell) {
  const piece = (id, number) => [
    board.gaps && number > 1 && cell(`${id}:cut`, element("span", { class: "scissors" }, "✂︎")),
    heaps.match(cell, id, number),
  ];
  const advice = board.gaps
    ? t("Tap each match that you take, or the scissors to split a heap there.")
    : t("Tap each match that you take. A hole in the middle splits the heap.");
  return heaps.sideBySide("breaking", advice, heaps.draw(board, cell, { piece }));
}
