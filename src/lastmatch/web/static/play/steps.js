// The steps of an explanation.
import { element } from "../site/dom.js";
import { t } from "../site/i18n.js";

export const outcomeWord = (outcome) => ({ win: t("win"), loss: t("lose"), draw: t("draw"), unknown: t("unknown") })[outcome];

/** A game's rules, with the goal in bold: it is all that tells misère play from normal. */
export const rulesAndGoal = ({ rules, goal }) => [rules, " ", element("strong", {}, goal)];

function stripCell(cell) {
  if (!cell) return element("li", { class: "gap" }, "…");
  return element("li", { class: cell.outcome, "aria-current": cell.current && "true" },
    cell.label, " ", element("small", {}, outcomeWord(cell.outcome)));
}

/** A table that scrolls sideways by itself when it is too wide. */
export function table({ header, rows, footer = [], marked = [] }) {
  const row = (cells, tag) => element("tr", {}, cells.map((text, index) =>
    element(text === "" ? "td" : tag, { class: marked.includes(index) && "marked" }, text)));
  return element("div", { class: "scroller", tabindex: 0 }, element("table", {},
    element("thead", {}, row(header, "th")),
    element("tbody", {}, rows.map((cells) => row(cells, "td"))),
    footer.length > 0 && element("tfoot", {}, row(footer, "td"))));
}

const RENDERERS = {
  sentence: (step) => element("p", {}, step.text),
  move: (step) => element("p", { class: "notice advice" }, step.text),
  strip: (step) => element("ol", { class: "strip" }, step.cells.map(stripCell)),
  table,
};

export const drawSteps = (steps) => steps.map((step) => RENDERERS[step.kind](step));
