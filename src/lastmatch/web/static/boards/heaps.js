// Rows of matches. Tapping one takes it and all that follow it in its heap.
import { element } from "../dom.js";
import { t, tn } from "../i18n.js";

const place = (id) => id.split(":").map(Number);

export function covers(tap, id) {
  const [[tapHeap, tapMatch], [heap, match]] = [place(tap), place(id)];
  return heap === tapHeap && match >= tapMatch;
}

export function draw(board, cell) {
  const heaps = board.heaps.map((heap, index) => drawHeap(heap, index + 1, board, cell));
  return [...heaps, board.hidden > 0 && element("p", {}, t("More heaps, not drawn: {count}", { count: board.hidden }))];
}

function drawHeap({ size, drawn }, heap, { heaps, labels }, cell) {
  const label = labels[heap - 1] ?? heap;
  const name = heaps.length > 1 || labels.length ? t("Heap {heap}: {size}", { heap: label, size }) : tn("{n} match left", "{n} matches left", size);
  const match = (number) => cell(`${heap}:${number}`, element("span", { class: "match" }), String(number));
  const body = drawn
    ? element("div", { class: "matches" }, Array.from({ length: Number(size) }, (_, index) => match(index + 1)))
    : element("p", { class: "heap-size" }, size);
  return element("div", { class: "heap" }, element("p", { class: "heap-name" }, drawn ? name : t("Heap {heap}", { heap: label })), body);
}
