// Loose numbers with their remainders. Too many to show are grouped by remainder.
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

export function draw({ text, tiles, grouped, divisor, side }, cell) {
  const aim = side === "a"
    ? t("A is to move, and wants a multiple of {divisor}.", { divisor })
    : t("B is to move, and wants no multiple of {divisor}.", { divisor });
  const tile = ({ number, remainder, count }) => cell(number,
    element("strong", {}, number, !grouped && count !== "1" && ` ×${count}`),
    element("small", {}, t("rem. {remainder}", { remainder })),
    grouped && element("small", {}, t("{count} left", { count })));
  return [
    element("p", { class: "loose-aim while-playing" }, aim),
    grouped && tiles.length > 0 && element("p", { class: "loose-note" }, t("The largest number with each remainder:")),
    element("div", { class: grouped ? "loose grouped" : "loose" }, tiles.map(tile)),
    // Last, so that the focus lands on a tile, and the tiles stay put as the list grows.
    grouped && element("p", { class: "loose-list", tabindex: 0 }, text.replace(/ [ab]$/, "").replaceAll("..", "–").replaceAll(" ", ", ")),
  ];
}
