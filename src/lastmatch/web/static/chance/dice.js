// Build a die, and roll it against the one that beats it.
import { get } from "../site/api.js";
import { button, byId, element, fill, reporting, svg } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { drawSteps } from "../play/steps.js";
import { asking, atRandom, toNumber } from "./asking.js";
import { startTrial } from "./trial.js";

const MOST_FACES_BUILT = 12;
// The cells of a 3 by 3 grid that each face fills.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

const field = byId("setup").elements.die;
let faces = [];

const ask = asking(async (values) => {
  // A die that is still being built is not a mistake.
  if (values.die === faces.join(" ") && sparePips() !== 0) return null;
  const found = await get("/api/v1/dice/beat", values);
  const standard = found.against.map((_, index) => index + 1);
  return { ...found, odds: await get("/api/v1/dice/odds", { first: found.against.join(" "), second: (found.die ?? standard).join(" ") }) };
}, ({ against, odds }) => {
  if ([...faces].sort((a, b) => a - b).join() !== against.join()) faces = [...against];
  drawBuilder();
  drawDice(odds.dice, []);
  byId("best").open = false;
  const labels = { win: t("You win"), tie: t("A tie"), loss: t("The computer wins") };
  startTrial(Object.entries(labels).map(([key, label]) => ({ label, chance: toNumber(odds[key]) })), (shown) => roll(odds.dice, shown));
});

function face(value, rolled = false) {
  const marks = PIPS[value]
    ? [...PIPS[value]].map((cell) => svg("circle", { cx: 10 + 10 * (cell % 3), cy: 10 + 10 * Math.floor(cell / 3), r: 3.6 }))
    : svg("text", { x: 20, y: 27 }, String(value));
  return svg("svg", { class: `face${rolled ? " rolled" : ""}`, viewBox: "0 0 40 40", role: "img", "aria-label": value }, marks);
}

function drawDice(dice, rolled) {
  ["yours", "theirs"].forEach((id, side) => fill(byId(id), dice[side].map((value, index) => face(value, index === rolled[side]))));
}

function roll(dice, shown) {
  const rolled = dice.map((die) => atRandom([...die.keys()]));
  const [yours, theirs] = rolled.map((index, side) => dice[side][index]);
  if (shown) {
    drawDice(dice, rolled);
    byId("latest").textContent = t("You roll {yours}, and the computer rolls {theirs}.", { yours, theirs });
  }
  return 1 + Math.sign(theirs - yours);
}

const sparePips = () => faces.reduce((spare, value, index) => spare + index + 1 - value, 0);

function drawBuilder() {
  const focused = document.activeElement.id;
  const stepper = (index, by, sign, label) => button(sign, () => change(index, by), {
    id: `face-${index}-${by}`, "aria-label": label, "aria-disabled": String(!(faces[index] + by >= 1 && faces[index] + by <= faces.length)),
  });
  fill(byId("builder"), faces.length <= MOST_FACES_BUILT && faces.map((value, index) => element("div", {},
    stepper(index, 1, "+", t("Add a pip to face {number}", { number: index + 1 })),
    face(value),
    stepper(index, -1, "−", t("Take a pip from face {number}", { number: index + 1 })))));
  byId(focused)?.focus();
  const count = Math.abs(sparePips());
  byId("pips").textContent = sparePips() < 0 ? t("Pips to take away: {count}.", { count }) : t("Pips left to place: {count}.", { count });
}

function change(index, by) {
  if (faces[index] + by < 1 || faces[index] + by > faces.length) return;
  faces[index] += by;
  field.value = faces.join(" ");
  drawBuilder();
  ask();
}

byId("best").addEventListener("toggle", ({ target }) => target.open && reporting(byId("problem"), async () => {
  fill(target.lastElementChild);
  fill(target.lastElementChild, drawSteps((await get("/api/v1/dice/replies", { die: faces.join(" ") })).steps));
}));
