// Chinos: play second against the paper's strategy, and score your own.
import { get, post } from "../site/api.js";
import { announce, bringIntoView, button, byId, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { drawSteps } from "../play/steps.js";
import { Unfinished } from "../site/storage.js";
import { asking } from "./asking.js";

const scoring = byId("scoring").elements;
let match = null; // { game, draws, kept }, which keeps the two `totals` and the `round` that waits for a call

async function strategySteps(game, strategy) {
  const question = { ...game, objective: scoring.objective.value };
  const answers = await Promise.all([get("/api/v1/chinos/score", { ...question, strategy }), get("/api/v1/chinos/solve", question)]);
  const steps = answers.flatMap((answer) => answer.steps);
  // Both answers may end with the same note.
  return steps.filter((step, index) => !step.text || index === steps.map(({ text }) => text).lastIndexOf(step.text));
}

asking(async ({ version, coins }) => {
  const classical = version === "classical";
  byId("setup").elements.coins.closest("label").hidden = !classical;
  const game = { version, coins: classical ? Number(coins) : 1 };
  const [tables, steps] = await Promise.all([get("/api/v1/chinos/table", game), strategySteps(game)]);
  return { game, tables, steps };
}, ({ game, tables }) => {
  const [rules, ...rest] = tables.steps;
  byId("rules").textContent = rules.text;
  fill(byId("tables").lastElementChild, drawSteps(rest));
  fill(byId("refusal"));
  scoring.strategy.value = "";
  scoring.strategy.placeholder = `${tables.draws[0]}:${tables.calls[0]} ${Math.max(...tables.draws)}:${Math.max(...tables.calls)}`;
  match = { game, draws: tables.draws, kept: new Unfinished("chinos", game.version, game.coins) };
  beginRound("");
  const { round } = match.kept.value;
  if (round) reporting(byId("problem"), () => draw(round.draw, round.seed));
});

function beginRound(outcome) {
  const [theirs, yours] = (match.kept.value.totals ?? []).map((total) => (Number.isInteger(total) ? total : `≈${total.toFixed(2)}`));
  byId("totals").textContent = theirs === undefined ? "" : t("In all: the computer {theirs}, you {yours}.", { theirs, yours });
  offer(outcome, t("Make your secret draw:"), match.draws, draw);
}

function offer(outcome, question, choices, choose) {
  const hadFocus = byId("trial").contains(document.activeElement);
  [byId("outcome").textContent, byId("question").textContent] = [outcome, question];
  let waiting = false;
  fill(byId("choices"), choices.map((choice) => button(String(choice), async () => {
    if (waiting) return;
    waiting = true;
    await reporting(byId("problem"), () => choose(choice));
    waiting = false;
  }, { class: "large" })));
  if (outcome) announce(outcome);
  if (hadFocus) byId("question").focus({ preventScroll: true });
  bringIntoView(byId("choices").parentElement, byId("totals"));
}

async function draw(drawn, seed = crypto.getRandomValues(new Uint32Array(2)).join(".")) {
  const playing = match;
  const round = { ...match.game, draw: drawn, seed };
  const { legal, steps } = await post("/ui/chinos/round", round);
  if (playing !== match) return;
  match.kept.save({ round: { draw: drawn, seed } });
  offer(steps[0].text, t("You drew {draw}. Make your call:", round), legal, (reply) => call({ ...round, reply }));
}

async function call(round) {
  const playing = match;
  const { scores, steps } = await post("/ui/chinos/round", round);
  if (playing !== match) return;
  const { totals = [0, 0] } = match.kept.value;
  match.kept.save({ totals: totals.map((total, player) => total + scores[player]), round: null });
  beginRound(steps[0].text);
}

function score(event) {
  event.preventDefault();
  const playing = match;
  reporting(byId("refusal"), async () => {
    const steps = await strategySteps(match.game, scoring.strategy.value.trim());
    if (playing !== match) return;
    fill(byId("steps"), drawSteps(steps));
    announce(byId("steps").textContent);
    bringIntoView(byId("steps").firstElementChild);
  });
}

byId("scoring").addEventListener("submit", score);
scoring.objective.addEventListener("change", score);
