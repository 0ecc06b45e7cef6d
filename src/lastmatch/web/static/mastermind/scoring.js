// The player gives the replies: as the maker against the computer, or at a real board with the assistant.
import { announce, bringIntoView, button, byId, element, fill } from "../site/dom.js";
import { t, tn } from "../site/i18n.js";
import { showCoach } from "./coach.js";
import { CodeEntry, ReplyEntry } from "./entry.js";
import { askHint, codeView, game, knowledgeView, rowView, spelled } from "./pegs.js";
import { Record, alone, keyOf } from "./session.js";

const MOST_UNDONE = 50;

const record = new Record(keyOf(game.mode));
// All that is not yet a row: the form as it stands, and what Undo goes back to.
const desk = new Record(`${record.key}.desk`);
const holding = game.mode === "hold";
const code = new CodeEntry(() => reply.focus());
const reply = new ReplyEntry();
const heading = element("h2");
const fixedGuess = element("div");
const confirm = element("button", { type: "submit", class: "primary" });
const cancel = button(t("Leave it as it was"), () => edit(null));
const undo = button(t("Undo"), () => alone(takeBack), { disabled: true });

let rows = [];
let hint = null;
let editing = null; // the index of the row in the form, or null for a new row
let draft = null; // the new row that was being entered when an edit began
let earlier = [];

const isWin = (row) => row.black === game.board.pegs;
const upToWin = (played) => played.slice(0, played.findIndex(isWin) + 1 || played.length);
const isOver = () => hint.solved || (holding && rows.length >= game.limit && !hint.suspects);

function saveDesk() {
  desk.save({ earlier, editing, draft, pegs: code.touched && code.pegs, reply: reply.read() });
}

/** Go on from what is stored. */
async function resume() {
  rows = record.load(rows);
  const left = desk.load({ earlier, editing: null, draft: null, pegs: false });
  [hint, earlier] = [null, left.earlier];
  byId("entry").hidden = true;
  draw();
  hint = await askHint(rows);
  [editing, draft] = rows[left.editing] ? [left.editing, left.draft] : [null, null];
  code.set(left.pegs || [...(rows[editing]?.guess ?? hint.guess ?? "")]);
  code.touched = Boolean(left.pegs);
  reply.set(left.reply);
  draw();
  drawNotes();
  showNext();
}

/** Make these the rows, if the server can read them. If not, the form keeps what was typed. */
async function accept(next, past) {
  hint = await askHint(next);
  [rows, earlier] = [next, past];
  record.save(rows);
  edit(null);
  drawNotes();
  [hint.text, hint.guess && t("Play {code}.", { code: spelled(hint.guess) })].filter(Boolean).forEach(announce);
}

async function change(next) {
  await accept(holding ? upToWin(next) : next, [...earlier, rows].slice(-MOST_UNDONE));
  if (holding && !byId("entry").hidden) reply.focus();
  else byId("status").focus({ preventScroll: true });
}

const takeBack = () => accept(earlier[earlier.length - 1], earlier.slice(0, -1));

/** Replies that contradict each other are to be mended before another row is added. */
function showNext() {
  const [status, entry] = [byId("status"), !byId("entry").hidden && byId("entry")];
  if (hint.suspects && editing === null) bringIntoView(status, byId("rows"));
  else bringIntoView(entry, status, byId("rows").lastElementChild, !entry && byId("actions"));
}

async function submit() {
  const row = { guess: holding ? (rows[editing]?.guess ?? hint.guess) : code.read(), ...reply.read() };
  if (editing !== null) return change(rows.map((old, index) => (index === editing ? { ...row, hinted: old.hinted && old.guess === row.guess } : old)));
  await change([...rows, { ...row, hinted: row.guess === hint.guess }]);
  reply.set();
  code.set([...(hint.guess ?? "")]);
  saveDesk();
}

function correct({ changes }) {
  const mended = (row, index) => changes.find((change) => change.row === index + 1) ?? row;
  return change(rows.map((row, index) => ({ ...row, black: mended(row, index).black, white: mended(row, index).white })));
}

/** Put a row into the form; or with null, go back to the new row. */
function edit(index) {
  if (index !== null) {
    draft ??= { pegs: code.touched && code.pegs, reply: reply.read() };
    code.set([...rows[index].guess]);
    reply.set(rows[index]);
  } else if (draft) {
    code.set(draft.pegs || []);
    code.touched = Boolean(draft.pegs);
    reply.set(draft.reply);
    draft = null;
  }
  if (index === null && !code.touched) code.set([...(hint.guess ?? "")]);
  editing = index;
  draw();
  saveDesk();
  if (index !== null) (holding ? reply : code).focus();
  showNext();
}

function drawRow(row, index) {
  const number = { row: index + 1 };
  const suspect = hint?.suspects?.includes(index + 1);
  const tools = element(
    "span",
    { class: "tools" },
    button("✎", () => edit(index), { "aria-label": t("Edit row {row}", number), title: t("Edit row {row}", number), disabled: !hint }),
    // The computer's guesses have been made, and count. Undo takes the last one back.
    !holding && button("✕", () => alone(() => change(rows.filter((other) => other !== row))), { "aria-label": t("Remove row {row}", number), title: t("Remove row {row}", number) }),
  );
  const view = rowView(row, index, tools, suspect && element("span", { class: "flag" }, t("This reply may be wrong.")));
  view.classList.toggle("suspect", Boolean(suspect));
  view.classList.toggle("editing", index === editing);
  return view;
}

function standing() {
  const title = (words) => element("h2", {}, words);
  if (hint.suspects) {
    const fixes = hint.corrections.map((fix, index) => button(fix.text, () => alone(() => correct(fix)), { class: index === 0 && "primary" }));
    return [title(hint.text), element("div", { class: "stack" }, fixes)];
  }
  if (hint.solved) return title(holding ? tn("I broke the code in {n} guess.", "I broke the code in {n} guesses.", upToWin(rows).length) : hint.text);
  if (isOver()) return title(t("No rows are left. You win."));
  if (holding) return title(hint.text);
  return [title(hint.text), element("p", { class: "suggestion" }, t("Play next:"), codeView(hint.guess)), reasons()];
}

const reasons = () => hint.reasons.map((reason) => element("p", {}, reason));

/** At a real board: what is known so far, and after the win, how the game went. */
function drawNotes() {
  if (holding) return;
  if (!hint.solved) return fill(byId("notes"), knowledgeView(hint));
  showCoach(upToWin(rows));
}

function draw() {
  fill(byId("rows"), rows.map(drawRow));
  undo.disabled = earlier.length === 0;
  if (!hint) return;
  fill(byId("status"), standing());
  const adding = editing === null;
  byId("entry").hidden = adding && (isOver() || (holding && !hint.guess));
  const row = (editing ?? rows.length) + 1;
  heading.textContent = !adding ? t("Edit row {row}", { row }) : holding ? t("My guess {row}", { row }) : t("Row {row}", { row });
  confirm.textContent = !adding ? t("Save the row") : holding ? t("Give this reply") : t("Add the row");
  cancel.hidden = adding;
  fill(fixedGuess, element("div", { class: "holes" }, codeView(rows[editing]?.guess ?? hint.guess ?? "")), adding && reasons());
}

function onsubmit(event) {
  event.preventDefault();
  alone(submit);
}

fill(byId("entry"), element("form", { onsubmit, onchange: saveDesk }, heading, holding ? fixedGuess : code.node, reply.node, element("div", { class: "row" }, confirm, cancel)));
fill(byId("actions"), undo, button(t("New game"), () => alone(() => change([]))));
byId("entry").hidden = true;
record.follow(resume);
alone(resume);
