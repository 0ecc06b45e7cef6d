// Gambler's ruin for three: the odds, and games played chip by chip.
import { get } from "../site/api.js";
import { byId, element, fill, svg } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { asking, toNumber } from "./asking.js";
import { startTrial } from "./trial.js";

const [WIDTH, HEIGHT, LABELS] = [320, 110, 14];
const POINTS = 300;

asking(({ a, b, c, payouts }) => get("/api/v1/ruin", { stacks: [a, b, c].join(";"), payouts }), (finish) => {
  const orders = Object.keys(finish.orders);
  const rounds = toNumber(finish.mean_total);
  letFractionsWrap();
  drawWalk([finish.stacks, finish.stacks]);
  startTrial(orders.map((label) => ({ label, chance: toNumber(finish.orders[label]) })),
    (shown) => orders.indexOf(play(finish.stacks, shown && Math.ceil(rounds / POINTS))), rounds);
}, byId("answer"));

/** On a phone the table of orders fits only if a long fraction can break at its stroke. */
function letFractionsWrap() {
  for (const cell of byId("steps").querySelectorAll("td")) {
    const [above, below] = cell.textContent.split("/");
    if (below) fill(cell, `${above}/`, element("wbr", {}), below);
  }
}

/** One game's order. With `every`, it is drawn from the stacks after every so many rounds. */
function play(start, every) {
  const [stacks, left, out, walk] = [[...start], [0, 1, 2], [], [start]];
  let rounds = 0;
  while (left.length > 1) {
    const winner = Math.floor(Math.random() * left.length);
    const loser = (winner + 1 + Math.floor(Math.random() * (left.length - 1))) % left.length;
    stacks[left[winner]]++;
    if (--stacks[left[loser]] === 0) out.push(...left.splice(loser, 1));
    rounds++;
    if (every && (rounds % every === 0 || left.length === 1)) walk.push([...stacks]);
  }
  const [first, second, winner] = [...out, ...left].map((player) => player + 1);
  if (every) {
    drawWalk(walk);
    byId("latest").textContent = t("Player {first} is out first, and player {winner} wins in round {rounds}.", { first, winner, rounds });
  }
  return `${first}${second}${winner}`;
}

function drawWalk(walk) {
  const total = walk[0].reduce((sum, stack) => sum + stack);
  const y = (stack) => HEIGHT - 6 - ((HEIGHT - 12) * stack) / total;
  const x = (step) => 3 * LABELS + ((WIDTH - 3 * LABELS) * step) / (walk.length - 1);
  fill(byId("walk"), svg("svg", { class: "walk", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    walk[0].map((stack, player) => svg("g", { class: `player-${player}` },
      svg("text", { x: 2 + player * LABELS, y: y(stack) + 4 }, String(player + 1)),
      svg("polyline", { points: walk.map((stacks, step) => `${x(step)},${y(stacks[player])}`).join(" ") })))));
}
