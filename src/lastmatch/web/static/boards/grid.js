// Squares in rows. Tapping a square of a bar also marks those above it and to its right.
import { element } from "../site/dom.js";

const MOST_IN_A_FRAME = 8;

export function covers(tap, id) {
  const [[tapKind, tapRow, tapColumn], [kind, row, column]] = [tap.split(":"), id.split(":")];
  if (tapKind !== "bite" || kind !== "bite") return tap === id;
  return Number(row) >= Number(tapRow) && Number(column) >= Number(tapColumn);
}

export function draw({ rows, row_names: rowNames, column_names: columnNames }, cell) {
  if (!rows.some((row) => row.length)) return element("div");
  const width = Math.max(1, columnNames.length, ...rows.map((row) => row.length));
  const name = (edge) => (text) => element("span", { class: `edge ${edge}`, "aria-hidden": "true" }, text);
  const square = (shown) => {
    if (!shown) return element("span");
    const node = cell(shown.id, shown.label);
    node.dataset.colour = shown.colour;
    node.classList.toggle("ringed", shown.ringed);
    node.classList.toggle("piece", Boolean(shown.label) && ["plain", "dark"].includes(shown.colour));
    node.classList.toggle("anchor", shown.colour === "poison");
    return node;
  };
  const named = rowNames.length > 0;
  const grid = element("div", { class: named ? "squares named" : "squares" },
    rows.map((row, index) => [named && name("beside")(rowNames[index]), Array.from({ length: width }, (_, column) => square(row[column]))]),
    columnNames.length > 0 && [named && name("beside below")(""), columnNames.map(name("below"))]);
  grid.style.setProperty("--across", width);
  grid.style.setProperty("--down", Math.max(1, rows.length));
  // A frame that scrolls needs a stop for the keyboard, but must not take the focus from a square.
  return element("div", { class: "squares-frame", tabindex: Math.max(width, rows.length) > MOST_IN_A_FRAME && !grid.querySelector("button") && 0 }, grid);
}
