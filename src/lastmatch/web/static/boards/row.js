// Counting aloud. Tapping a number says it and those before it.
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

export const covers = (tap, id) => BigInt(id) <= BigInt(tap);

export function draw(board, cell) {
  const last = board.numbers.filter((number) => number.said).pop();
  const number = ({ label, said }) => said
    ? element("span", { class: "cell said", "aria-hidden": "true" }, label)
    : cell(label, element("span", { class: label === board.target && "target" }, label));
  return [
    element("p", { class: "last-said" }, last ? t("Last number said: {number}", { number: last.label }) : t("Nothing has been said yet.")),
    element("div", { class: "numbers" }, board.numbers.map(number)),
  ];
}
