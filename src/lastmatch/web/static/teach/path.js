// The list of lessons, with what this browser has done.
import { byId } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { progressOf } from "./progress.js";

function showProgress() {
  const cards = [...document.querySelectorAll("[data-lesson]")].map((card) => ({ card, ...progressOf(card.dataset.lesson) }));
  for (const { card, at, of, done } of cards) {
    card.classList.toggle("done", done);
    card.querySelector(".reached").textContent = done ? `✓ ${t("All done")}` : at ? t("Step {at} of {of}", { at: at + 1, of }) : "";
  }
  const next = cards.find(({ done }) => !done);
  byId("go-on").hidden = !next;
  if (next) byId("go-on").href = next.card.querySelector("a").href;
  if (cards.some(({ at, done }) => at || done)) byId("go-on").textContent = t("Go on");
}

// Also when the back button brings the page out of the browser's cache.
addEventListener("pageshow", showProgress);
