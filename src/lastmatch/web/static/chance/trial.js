// Playing games at random, and watching their shares approach the computed odds.
import { announce, bringIntoView, byId, element, fill, svg } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { table } from "../play/steps.js";
import { percent } from "./asking.js";

const MANY = 1000;
const FRAMES = 40;
const MOST_STEPS_A_CLICK = 50_000_000;
const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 170, 40, 10];
const COLOURS = 6;

let current = null;

/**
 * Start counting afresh. `outcomes` are {label, chance}; `play(shown)` plays one game, draws it if
 * `shown`, and returns its outcome's index; `steps` is the mean work of a game.
 */
export function startTrial(outcomes, play, steps = 1) {
  current = { outcomes, play, wins: outcomes.map(() => 0), games: 0, trace: [] };
  byId("once").disabled = steps > MOST_STEPS_A_CLICK / 10;
  byId("many").disabled = steps > MOST_STEPS_A_CLICK / MANY;
  byId("latest").textContent = byId("once").disabled ? t("These games last too long to simulate.") : t("No game has been played yet.");
  fill(byId("tally"));
}

function playGames(trial, count) {
  for (let game = 1; game <= count; game++) {
    trial.wins[trial.play(game === count)]++;
    trial.games++;
    if (trial.games < 200 || trial.games % 10 === 0) trial.trace.push([trial.games, trial.wins.map((wins) => wins / trial.games)]);
  }
  draw(trial);
}

function draw(trial) {
  const rows = trial.outcomes.map(({ label, chance }, index) => [
    element("span", { class: `key series-${index % COLOURS}` }, label),
    String(trial.wins[index]), percent(trial.wins[index] / trial.games), percent(chance),
  ]);
  fill(byId("tally"),
    element("p", { class: "muted" }, t("Games played: {games}. Each line is the share so far, and its dashes are the computed chance.", trial)),
    chart(trial),
    table({ header: [t("Result"), t("How many"), t("Frequency"), t("Chance")], rows }));
}

function chart({ outcomes, trace, games }) {
  const top = Math.max(...outcomes.map(({ chance }) => chance)) < 0.42 ? 0.5 : 1;
  const x = (game) => LEFT + ((WIDTH - LEFT) * (game - 1)) / Math.max(1, games - 1);
  const y = (share) => HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * Math.min(share, top)) / top;
  const level = (share, kind) => svg("line", { x1: LEFT, x2: WIDTH, y1: y(share), y2: y(share), class: kind });
  return svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    [0, top / 2, top].map((share) => [level(share, "grid"), svg("text", { x: LEFT - 5, y: y(share) + 4 }, `${100 * share}%`)]),
    outcomes.map(({ chance }, index) => svg("g", { class: `series-${index % COLOURS}` },
      level(chance, "computed"),
      svg("polyline", { points: trace.map(([game, shares]) => `${x(game)},${y(shares[index])}`).join(" ") }))));
}

byId("once").addEventListener("click", () => {
  playGames(current, 1);
  bringIntoView(byId("once"), byId("latest").parentElement);
  announce(byId("latest").textContent);
});

byId("many").addEventListener("click", async () => {
  const trial = current;
  const frames = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : FRAMES;
  for (let frame = 0; frame < frames && trial === current; frame++) {
    playGames(trial, MANY / frames);
    if (frame === 0) bringIntoView(byId("tally"), byId("many"));
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
  announce(byId("tally").querySelector("p")?.textContent ?? "");
});
