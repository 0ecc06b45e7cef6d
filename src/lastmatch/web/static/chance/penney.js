// Penney's game: pick a word, see the reply, and toss.
import { get } from "../site/api.js";
import { byId, element, fill } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { asking, toNumber } from "./asking.js";
import { startTrial } from "./trial.js";

const COINS_SHOWN = 32;
const choices = document.querySelectorAll("[data-word]");

const ask = asking((values) => get("/api/v1/penney", values), (race) => {
  for (const choice of choices) choice.setAttribute("aria-pressed", choice.dataset.word === race.words[0]);
  byId("headline").hidden = !race.reply;
  byId("headline").textContent = race.reply ? t("The computer picks {word}.", race.reply) : "";
  fill(byId("coins"));
  const outcomes = race.words.map((label, index) => ({ label, chance: toNumber(race.chances[index]) }));
  const heads = toNumber(race.heads);
  startTrial(outcomes, (shown) => toss(race.words, heads, shown), toNumber(race.mean) * race.words.length * 5);
});

function toss(words, heads, shown) {
  let [latest, count, winner] = ["", 0, -1];
  while (winner < 0) {
    latest = latest.slice(1 - COINS_SHOWN) + (Math.random() < heads ? "H" : "T");
    count++;
    winner = words.findIndex((word) => latest.endsWith(word));
  }
  if (shown) {
    const winning = latest.length - words[winner].length;
    fill(byId("coins"), count > latest.length && "…", [...latest].map((side, index) =>
      element("span", { class: `coin ${side}${index >= winning ? " winning" : ""}` }, side)));
    byId("latest").textContent = t("{word} wins on toss {count}.", { word: words[winner], count });
  }
  return winner;
}

for (const choice of choices) {
  choice.addEventListener("click", () => {
    byId("setup").elements.words.value = choice.dataset.word;
    ask(byId("trial"));
  });
}
