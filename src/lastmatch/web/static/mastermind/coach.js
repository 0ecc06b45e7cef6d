// The coach on a finished game, and the way on to the lessons.
import { post } from "../site/api.js";
import { byId, element, fill, showProblem } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { game, question, rowView } from "./pegs.js";

/** The coach may take seconds on a large board, so a new game need not wait for it. A row may be `hinted`. */
export async function showCoach(played, secret = null) {
  const body = element("div", {}, element("p", { class: "muted" }, t("Going over your game…")));
  const lesson = element("a", { href: "/learn/pairs" }, t("Learn a method that you can follow by hand"));
  fill(byId("notes"), element("section", { class: "card coach" }, element("h2", {}, t("The coach")), body, lesson));
  const paragraphs = (sentences) => sentences.map((sentence) => element("p", {}, sentence));
  try {
    const hinted = played.flatMap((row, index) => (row.hinted ? [index + 1] : []));
    const coaching = await post("/ui/mastermind/coach", { ...question(played), secret, hinted });
    const remarks = coaching.rows.map((row, index) => rowView(row, index, element("div", { class: "remark" }, paragraphs(row.text))));
    if (game.mode === "adversary") coaching.text.push(t("Against the adversary, bad luck is by design."));
    fill(body, element("div", { class: "notice" }, paragraphs(coaching.text)), element("ol", { class: "rows" }, remarks));
  } catch (error) {
    showProblem(body, error, () => showCoach(played, secret));
  }
}
