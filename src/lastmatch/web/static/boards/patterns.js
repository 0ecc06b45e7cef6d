// A board of squares, under small pictures of the patterns that are played for.
import { loadRenderer } from "../play/board.js";
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

const { draw: drawGrid } = await loadRenderer("grid");
const picturedCell = (id, label) => element("span", { class: "cell" }, label);

export function draw({ grid, patterns, turn }, cell) {
  const pictures = patterns.map((pattern) => drawGrid(pattern, picturedCell).firstChild);
  return [
    element("div", { class: "patterns", "aria-hidden": "true" }, t("Patterns:"), pictures),
    drawGrid(grid, cell),
    element("p", { class: "side-to-move while-playing" }, t("{side} to move.", { side: turn })),
  ];
}
