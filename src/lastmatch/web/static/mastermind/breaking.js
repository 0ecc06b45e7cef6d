// The player breaks the computer's code: a random one, the daily one, or the adversary's.
import { post } from "../site/api.js";
import { announce, bringIntoView, button, byId, element, fill } from "../site/dom.js";
import { t, tn } from "../site/i18n.js";
import { shareLink } from "../site/share.js";
import { Unfinished } from "../site/storage.js";
import { showCoach } from "./coach.js";
import { dailyLink, dailyRecord, firstDailyState, keptItsSettings, leavesFor, pinDay } from "./daily.js";
import { CodeEntry } from "./entry.js";
import { askHint, codeView, described, game, knowledgeView, rowView, spelled } from "./pegs.js";
import { Record, alone, keyOf } from "./session.js";

const daily = game.mode === "daily";
const record = daily ? dailyRecord() : new Record(keyOf(game.mode));
// The `pegs` in the holes, and what a hint `advised`: after how many rows, and which guess.
const kept = new Unfinished("mastermind", record.key);
const entry = new CodeEntry(submit, { holding: true });
const copy = button(t("Copy the last row"), () => enter(lastRow().guess), { disabled: true });
const shared = element("div");
// The seed, the guesses, and the numbers of those that followed a hint. `rows` has the replies, as shown.
let state = daily ? firstDailyState() : newState();
let rows = [];

const lastRow = () => rows[rows.length - 1];
const keepPegs = () => kept.save({ pegs: entry.pegs });

function enter(guess) {
  entry.set([...guess]);
  keepPegs();
}

function newState() {
  return { seed: game.mode === "adversary" ? null : crypto.getRandomValues(new Uint32Array(2)).join("-"), guesses: [] };
}

const askMaker = ({ seed, guesses }) => post("/ui/mastermind/replies", { board: game.board, seed, guesses, limit: game.limit });

/** Show the game as it is stored, which another tab may have taken further. Gives whether it goes on. */
async function catchUp() {
  state = record.load(state);
  if (daily && leavesFor(state)) return false;
  const answer = await askMaker(state);
  show(answer);
  return !answer.secret;
}

async function add(guess) {
  const followed = kept.value.advised === `${rows.length} ${guess}`;
  let next, answer;
  do {
    if ((record.isStale || rows.length !== state.guesses.length) && !(await catchUp())) return;
    const { guesses, hinted = [] } = state;
    next = { ...state, guesses: [...guesses, guess], hinted: followed ? [...hinted, guesses.length + 1] : hinted };
    answer = await askMaker(next);
  } while (record.isStale);
  advance(next, answer);
  announce(t("Row {row}: {cause}", { row: rows.length, cause: described(lastRow()) }));
}

function advance(next, answer) {
  state = next;
  record.save(state);
  entry.keepHeld();
  kept.save({ pegs: entry.pegs, advised: null });
  show(answer);
}

function show(answer) {
  rows = answer.rows.map((row, index) => ({ ...row, hinted: state.hinted?.includes(index + 1) }));
  fill(byId("rows"), rows.map((row, index) => rowView(row, index)));
  fill(byId("notes"));
  byId("entry").hidden = Boolean(answer.secret);
  copy.disabled = rows.length === 0;
  showActions(Boolean(answer.secret));
  if (answer.secret) {
    finish(answer);
  } else {
    fill(byId("status"), element("p", {}, t("Guess {row} of {rows}", { row: rows.length + 1, rows: game.limit })));
    entry.focus();
  }
  if (daily && keptItsSettings()) byId("status").append(element("p", {}, t("A day's code has one try. It goes on with the rows and blanks that it began with.")));
  bringIntoView(!answer.secret && byId("entry"), byId("status"), byId("rows").lastElementChild, byId("actions"));
}

function showActions(over) {
  const newGame = () => (over || !rows.length ? alone(restart) : askFirst());
  const onward = daily ? button(t("Share this code"), share) : button(t("New game"), newGame, { class: over && "primary" });
  fill(byId("actions"), !over && button(t("Hint"), () => alone(hint)), onward, shared);
}

function askFirst() {
  const question = t("Give up this game and start a new one?");
  const playOn = button(t("Play on"), () => { showActions(false); entry.focus(); }, { class: "primary" });
  fill(byId("actions"), element("p", { class: "question" }, question), playOn, button(t("Yes, a new game"), () => alone(restart)));
  announce(question);
  playOn.focus({ preventScroll: true });
  bringIntoView(byId("actions"));
}

function submit() {
  return alone(() => add(entry.read()));
}

async function restart() {
  const next = newState();
  const answer = await askMaker(next);
  entry.releaseHolds();
  advance(next, answer);
}

async function hint() {
  const advice = await askHint(rows);
  kept.save({ advised: `${rows.length} ${advice.guess}` });
  enter(advice.guess);
  entry.focus();
  const words = [advice.text, t("Play {code}.", { code: spelled(advice.guess) }), ...advice.reasons];
  const notice = element("div", { class: "notice" }, words.map((sentence) => element("p", {}, sentence)));
  fill(byId("notes"), notice, knowledgeView(advice));
  words.forEach(announce);
  bringIntoView(byId("entry"), notice);
}

async function share() {
  await shareLink(shared, dailyLink());
  bringIntoView(shared);
}

function finish({ won, secret }) {
  const result = won ? tn("You broke the code in {n} guess.", "You broke the code in {n} guesses.", rows.length) : t("No rows are left. This was the code:");
  fill(byId("status"), element("h2", {}, result), codeView(secret));
  byId("status").focus({ preventScroll: true });
  showCoach(rows, secret);
}

fill(byId("entry"), entry.node, element("div", { class: "row" }, button(t("Submit the guess"), submit, { class: "primary" }), copy));
entry.set(kept.value.pegs);
entry.node.addEventListener("change", keepPegs);
if (daily) pinDay();
record.follow(catchUp);
alone(catchUp);
