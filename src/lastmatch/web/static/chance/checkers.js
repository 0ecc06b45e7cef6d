// Shifting the checkers: a puzzle with par, hints and an animated solution.
import { get } from "../site/api.js";
import { announce, bringIntoView, button, byId, element, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { Unfinished } from "../site/storage.js";
import { asking } from "./asking.js";

const PAUSE_MS = 550;
const FINGER_PX = 44;

let puzzle = null;
let kept; // { gaps }: where the gap has been after each move
// The checker at each place, with null for the gap; and where the gap was before each move.
let [row, past] = [[], []];
let showing = null;
let columns = 1;

const gap = () => row.indexOf(null);
const board = () => row.map((checker) => checker?.dataset.colour ?? "_").join("");
const solved = () => board() === [...puzzle.start].reverse().join("");
const canMove = (place) => Math.abs(place - gap()) <= 2 && !solved();

function note(text, kind = "") {
  fill(byId("note"), element("p", { class: `notice ${kind}` }, text));
  bringIntoView(byId("trial"));
}

asking((values) => get("/api/v1/checkers", values), (answer) => {
  puzzle = answer;
  kept = new Unfinished("checkers", puzzle.start);
  restart(kept.value.gaps);
  if (solved()) note(t("The puzzle is solved."));
});

function restart(gaps = []) {
  stopShowing();
  past = [];
  row = [...puzzle.start].map((colour) => (colour === "_" ? null : button("", tap, { class: "checker", "data-colour": colour })));
  fill(byId("lane"), row.map(() => element("span", { class: "place" })), row);
  layOut();
  gaps.forEach(move);
  draw();
  bringIntoView(byId("trial"));
}

/** A lane too long for fingers winds like a snake: to the right, down, and back. */
function layOut() {
  const lane = byId("lane");
  const lines = Math.ceil(row.length / Math.max(1, Math.floor(lane.parentElement.clientWidth / (FINGER_PX + 4))));
  columns = Math.ceil(row.length / lines);
  lane.style.setProperty("--columns", columns);
  lane.style.setProperty("--lines", lines);
  lane.querySelectorAll(".place").forEach((place, index) => {
    const along = Math.floor(index / columns) % 2 ? "left" : "right";
    at(place, index).dataset.next = index === row.length - 1 ? "" : (index + 1) % columns ? along : "down";
    if (row[index]) at(row[index], index);
  });
}

function at(piece, index) {
  const [line, step] = [Math.floor(index / columns), index % columns];
  piece.style.setProperty("--line", line);
  piece.style.setProperty("--column", line % 2 ? columns - 1 - step : step);
  return piece;
}

function tap({ currentTarget }) {
  const place = row.indexOf(currentTarget);
  if (!canMove(place)) return;
  stopShowing();
  move(place);
  if (!solved()) return;
  note(past.length === puzzle.length ? t("Solved in the fewest moves!") : t("Solved! Now try it in fewer moves."), "good");
}

function move(place) {
  past.push(gap());
  shift(place);
}

function shift(place) {
  row[gap()] = row[place];
  row[place] = null;
  draw();
  announce(byId("status").textContent);
}

function draw() {
  kept.save({ gaps: [...past, gap()].slice(1) });
  fill(byId("note"));
  row.forEach((checker, index) => {
    if (!checker) return;
    const place = index + 1;
    at(checker, index).textContent = place;
    checker.classList.remove("hinted");
    checker.setAttribute("aria-disabled", !canMove(index));
    checker.setAttribute("aria-label", checker.dataset.colour === "B" ? t("Black checker at place {place}", { place }) : t("White checker at place {place}", { place }));
  });
  byId("status").textContent = t("Moves made: {moves}. Par: {par}.", { moves: past.length, par: puzzle.length });
  byId("undo").setAttribute("aria-disabled", past.length === 0);
}

function stopShowing() {
  clearInterval(showing);
  showing = null;
  byId("show").setAttribute("aria-pressed", false);
}

byId("show").addEventListener("click", () => {
  if (showing) return stopShowing();
  restart();
  byId("show").setAttribute("aria-pressed", true);
  showing = setInterval(() => {
    move(puzzle.gaps[past.length] - 1);
    if (!solved()) return;
    stopShowing();
    note(t("The puzzle is solved."));
  }, PAUSE_MS);
});

byId("hint").addEventListener("click", () => reporting(byId("problem"), async () => {
  stopShowing();
  const hint = await get("/api/v1/checkers/hint", { board: board() });
  if (hint.board !== board()) return;
  note(hint.steps[0].text);
  row[hint.move - 1]?.classList.add("hinted");
}));

byId("undo").addEventListener("click", () => {
  stopShowing();
  if (past.length) shift(past.pop());
});

byId("restart").addEventListener("click", () => restart());
addEventListener("resize", layOut);
