// The page for drawing a graph. The drawing lives in the address, so it can be shared and reopened.
import { get, link } from "../site/api.js";
import { drawEdges, face, isCrowded, put } from "../boards/graph.js";
import { bringIntoView, button, byId, element, fill, mayPass, showProblem } from "../site/dom.js";
import * as sketch from "./drawing.js";
import { t } from "../site/i18n.js";
import { shareLink } from "../site/share.js";

const VERSION = 1; // of a drawing in a history entry, which an address without one falls back on
const DRAG_PIXELS = 6;
const SETTLES_MS = 300;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const settings = byId("settings").elements;
const details = byId("chosen").elements;
const plot = byId("plot");
const query = new URLSearchParams(location.search);
const saved = history.state?.version === VERSION && !query.has("places") ? history.state : null;
const opened = saved?.drawing ?? sketch.fromAddress(query);

let drawing = opened ?? sketch.blank();
let chosen = null; // the name of the vertex tapped last
let joining = false; // whether the next vertex tapped is joined to it: not once its settings have been touched
let weightBefore; // what the chosen vertex keeps if the text that is being typed turns out to be no weight
let asking; // the timer of the latest question to the server
const past = [];

const game = () => settings.game.value;
const vertexNamed = (name) => drawing.vertices.find((vertex) => vertex.name === name);
const places = () => new Map(drawing.vertices.map(({ name, place }) => [name, place]));
const edges = () => sketch.edgesFor(game(), drawing);
const lines = () => drawEdges({ edges: edges(), vertices: drawing.vertices }, places(), sketch.HEIGHT);
const address = () => link("/draw", { game: game(), ...sketch.inAddress(drawing) });
const complain = (text) => fill(byId("problem"), text && element("p", { class: "notice bad" }, text));

function change(edit) {
  past.push(JSON.stringify(drawing));
  edit();
  refresh();
}

function refresh() {
  complain(null);
  show();
  save();
  judge();
}

function show() {
  if (!vertexNamed(chosen)) chosen = null;
  const focused = document.activeElement.dataset.name;
  fill(plot, lines(), drawing.vertices.map(vertexButton));
  plot.classList.toggle("crowded", isCrowded(places()));
  plot.querySelector(`[data-name="${focused}"]`)?.focus();
  for (const field of document.querySelectorAll("[data-games]")) field.hidden = field.dataset.games !== game();
  byId("undo").setAttribute("aria-disabled", !past.length);
  byId("add").setAttribute("aria-disabled", sketch.isFull(drawing));
  byId("chosen").hidden = !chosen;
  if (!chosen) return;
  const { weight, goal } = vertexNamed(chosen);
  showCaption();
  if (document.activeElement !== details.weight) details.weight.value = weight;
  details.loop.checked = sketch.hasArc(drawing, chosen, chosen);
  details.token.checked = drawing.token === chosen;
  details.goal.checked = goal;
}

function showCaption() {
  const values = { name: chosen };
  byId("chosen-name").textContent = joining ? t("Vertex {name}: tap another to join them", values) : t("Vertex {name}", values);
}

function vertexButton({ name, place, weight, goal }) {
  const weighted = game() === "vertexnim";
  const marks = { marked: name === chosen, token: weighted && name === drawing.token, goal: game() === "convex" && goal };
  const node = button(face(name, weighted ? String(weight) : null), () => tap(name), {
    class: ["cell vertex", ...Object.keys(marks).filter((mark) => marks[mark])].join(" "),
    "data-name": name,
    "aria-pressed": String(name === chosen),
    onpointerdown: (event) => drag(event, name),
    onkeydown: (event) => press(event, name),
  });
  return put(node, place, sketch.HEIGHT);
}

function tap(name) {
  details.weight.blur(); // Safari leaves the focus in a field when a button is tapped
  const from = joining && chosen;
  chosen = from || name === chosen ? null : name;
  joining = Boolean(chosen);
  if (from && from !== name) change(() => sketch.toggleLink(drawing, from, name, game() === "vertexnim" && settings.arcs.checked));
  else show();
}

function placeOf({ clientX, clientY }) {
  const { left, top, width } = plot.getBoundingClientRect();
  return sketch.onSheet([(clientX - left) / width, (clientY - top) / width]);
}

function drag(down, name) {
  const [node, vertex] = [down.currentTarget, vertexNamed(name)];
  const from = vertex.place;
  node.setPointerCapture(down.pointerId);
  node.onpointermove = (event) => {
    const began = vertex.place !== from || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;
    if (!began || !sketch.isClear(drawing, placeOf(event), name)) return;
    vertex.place = placeOf(event);
    put(node, vertex.place, sketch.HEIGHT);
    plot.firstChild.replaceWith(lines());
  };
  // Drawing again replaces the button, so the end of a drag is not taken for a tap.
  node.onpointerup = node.onpointercancel = () => {
    const to = vertex.place;
    node.onpointermove = null;
    vertex.place = from;
    if (to !== from) change(() => { vertex.place = to; });
  };
}

function press(event, name) {
  const vertex = vertexNamed(name);
  if (event.key === "Delete") change(() => sketch.removeVertex(drawing, name));
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const place = sketch.onSheet(vertex.place.map((part, axis) => part + 0.05 * ARROWS[event.key][axis]));
  if (sketch.isClear(drawing, place, name)) change(() => { vertex.place = place; });
}

function save() {
  try {
    history.replaceState(null, "", address());
  } catch {
    // Safari refuses a burst of these, as from a held arrow key. The next change saves it.
  }
}

/** What is still to be drawn before there is a position to ask about. */
function missing() {
  if (!drawing.vertices.length || (game() === "grim" && !edges().length)) return t("Draw some vertices, and join them.");
  const name = game() === "convex" && sketch.loneVertex(drawing);
  return name && t("Join vertex {name} to the tree.", { name });
}

/** Once the drawing has settled, ask who wins. */
function judge() {
  const [question, lack] = [sketch.written(game(), drawing), missing()];
  clearTimeout(asking);
  byId("notation").textContent = lack ? "" : (question.position ?? question.game);
  byId("as-text").hidden = Boolean(lack);
  byId("links").hidden = true;
  fill(byId("shared"));
  fill(byId("verdict"), element("p", { class: "muted" }, lack || "…"));
  const mine = !lack && setTimeout(async () => {
    const answer = await get("/api/v1/solve", question).catch((error) => error);
    if (mine === asking) showVerdict(question, answer);
  }, SETTLES_MS);
  asking = mine;
}

function showVerdict(question, answer) {
  const { outcome, message } = answer;
  if (mayPass(answer)) return showProblem(byId("problem"), answer, refresh);
  const words = { win: t("If it is your turn, you can win."), loss: t("If it is your turn, you lose against best play.") };
  const text = message ?? words[outcome] ?? t("It is not known who wins from here.");
  fill(byId("verdict"), element("p", { class: message ? "notice bad" : "notice" }, text));
  byId("links").hidden = Boolean(message);
  for (const page of ["play", "analyse"]) byId(page).href = link(`/${page}`, { ...question, places: sketch.writtenPlaces(drawing) });
}

/** A weight counts as it is typed. Text that is no weight is refused aloud, and takes back its own beginning. */
function weigh(finished) {
  const [vertex, text] = [vertexNamed(chosen), details.weight.value];
  if (!vertex) return;
  const weight = sketch.readWeight(text);
  if ((weight ?? weightBefore) !== vertex.weight) change(() => { vertex.weight = weight ?? weightBefore; });
  const refused = weight === null && (finished || text !== "");
  complain(refused && t("A weight is a whole number from 1 to {most}, so {name} keeps the weight {weight}.", { ...vertex, most: sketch.MOST_WEIGHT }));
  if (finished) details.weight.value = vertex.weight;
  else if (refused) bringIntoView(details.weight, byId("problem"));
}

function add(place) {
  if (sketch.isFull(drawing)) complain(t("The sheet is full."));
  else if (sketch.isClear(drawing, place)) change(() => sketch.addVertex(drawing, place));
  else complain(t("There is no room for a vertex here. Move the others apart."));
}

byId("sheet").addEventListener("pointerdown", (down) => {
  byId("sheet").onclick = down.target.closest(".vertex") ? null : (event) => {
    if (event.target.closest(".vertex")) return;
    if (chosen) tap(chosen);
    else add(placeOf(event));
  };
});
byId("add").addEventListener("click", () => add(sketch.openPlace(drawing)));
byId("remove").addEventListener("click", () => change(() => sketch.removeVertex(drawing, chosen)));
byId("clear").addEventListener("click", () => change(() => { drawing = sketch.blank(); }));
byId("undo").addEventListener("click", () => {
  if (past.length) drawing = JSON.parse(past.pop());
  refresh();
});
byId("share").addEventListener("click", () => shareLink(byId("shared"), new URL(address(), location.href).href));
for (const type of ["focusin", "input"]) {
  byId("chosen").addEventListener(type, ({ target }) => {
    if (target.tagName === "INPUT") joining = false;
    showCaption();
  });
}
details.weight.addEventListener("focus", () => { weightBefore = vertexNamed(chosen).weight; });
details.weight.addEventListener("input", () => weigh(false));
details.weight.addEventListener("blur", () => weigh(true));
details.loop.addEventListener("change", () => change(() => sketch.toggleLink(drawing, chosen, chosen, true)));
details.token.addEventListener("change", () => change(() => { drawing.token = chosen; }));
details.goal.addEventListener("change", () => change(() => { vertexNamed(chosen).goal = details.goal.checked; }));
settings.game.addEventListener("change", refresh);
for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());

settings.game.value = saved?.game ?? query.get("game") ?? "grim";
const sound = opened && settings.game.value;
settings.game.value ||= "grim";
show();
judge();
if (!sound) complain(t("This link is damaged, so the drawing in it cannot be shown in full."));
