// A graph drawn by hand: `{ vertices: [{ name, place, weight, goal }], arcs: [[from, to]], token }`.
// An edge is an arc each way. Places run from 0 to 1 across, and to HEIGHT down.

export const HEIGHT = 0.9;
const NAMES = [..."abcdefghijklmnopqrstuvwxyz"];
const LEAST_GAP = 0.149; // a finger's width on a phone
const USUAL_WEIGHT = 2;
export const MOST_WEIGHT = 999999;

export const blank = () => ({ vertices: [], arcs: [], token: null });
export const isFull = (drawing) => drawing.vertices.length === NAMES.length;
export const hasArc = (drawing, from, to) => drawing.arcs.some(([start, end]) => start === from && end === to);
export const onSheet = ([x, y]) => [Math.min(1, Math.max(0, x)), Math.min(HEIGHT, Math.max(0, y))];

const room = (vertices, [x, y]) => Math.min(...vertices.map(({ place }) => Math.hypot(place[0] - x, place[1] - y)));

/** Whether a vertex at this place would keep clear of the others. */
export const isClear = (drawing, place, name = null) =>
  room(drawing.vertices.filter((vertex) => vertex.name !== name), place) >= LEAST_GAP;

/** The place furthest from every vertex. A coarse grid comes first, since it packs better. */
export function openPlace(drawing) {
  const furthest = (steps) => Array.from({ length: (steps + 1) ** 2 }, (_, index) =>
    [(index % (steps + 1)) / steps, (HEIGHT * Math.floor(index / (steps + 1))) / steps])
    .reduce((best, place) => (room(drawing.vertices, place) > room(drawing.vertices, best) ? place : best));
  return isClear(drawing, furthest(6)) ? furthest(6) : furthest(48);
}

/** The weight that this text gives, or null. */
export const readWeight = (text) => (/^\s*\d+\s*$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_WEIGHT ? Number(text) : null);

export function addVertex(drawing, place) {
  const name = NAMES.find((free) => drawing.vertices.every((vertex) => vertex.name !== free));
  drawing.vertices.push({ name, place, weight: USUAL_WEIGHT, goal: false });
  drawing.token ??= name;
}

export function removeVertex(drawing, name) {
  drawing.vertices = drawing.vertices.filter((vertex) => vertex.name !== name);
  drawing.arcs = drawing.arcs.filter((arc) => !arc.includes(name));
  if (drawing.token === name) drawing.token = drawing.vertices[0]?.name ?? null;
}

/** Part two vertices if they are joined, and otherwise join them. */
export function toggleLink(drawing, from, to, oneWay) {
  const joined = hasArc(drawing, from, to) || hasArc(drawing, to, from);
  drawing.arcs = drawing.arcs.filter(([start, end]) => !(start === from && end === to) && !(start === to && end === from));
  if (!joined) drawing.arcs.push([from, to], ...(oneWay || from === to ? [] : [[to, from]]));
}

/** The edges as a board has them. Only VertexNim has arrows and loops. */
export function edgesFor(game, drawing) {
  return drawing.arcs
    .map(([from, to]) => ({ ends: [from, to], arrow: !hasArc(drawing, to, from), colour: "plain" }))
    .filter(({ ends: [from, to], arrow }) => arrow || from < to || (from === to && game === "vertexnim"))
    .map((edge) => ({ ...edge, arrow: edge.arrow && game === "vertexnim" }));
}

/** The name of a vertex that has no edge, in a drawing of several. */
export const loneVertex = ({ vertices, arcs }) => vertices.length > 1
  && vertices.find(({ name }) => !arcs.some(([from, to]) => from !== to && (from === name || to === name)))?.name;

/** The game and the position that a drawing stands for. */
export function written(game, drawing) {
  const { vertices, token } = drawing;
  const links = edgesFor(game, drawing).map(({ ends, arrow }) => ends.join(arrow ? ">" : "-"));
  if (game === "grim") return { game, position: links.join(" ") };
  if (game === "vertexnim") {
    return { game, position: [...vertices.map(({ name, weight }) => `${name}=${weight}`), ...links, `@${token}`].join(" ") };
  }
  const goal = vertices.filter((vertex) => vertex.goal).map((vertex) => vertex.name);
  return { game: `convex:tree:${links.join() || vertices[0]?.name}:${goal.join() || "all"}` };
}

/** The places, as boards/graph.js reads them from the address. */
export const writtenPlaces = ({ vertices }) =>
  vertices.map(({ name, place }) => [name, ...place.map((part) => Math.round(100 * part))].join(".")).join("-");

/** A drawing as the parameters of an address. An arc is its two ends, and the weights follow the places. */
export function inAddress(drawing) {
  const { vertices, arcs, token } = drawing;
  return {
    places: writtenPlaces(drawing),
    arcs: arcs.map((arc) => arc.join("")).join("-"),
    weights: vertices.some(({ weight }) => weight !== USUAL_WEIGHT) && vertices.map(({ weight }) => weight).join("-"),
    token,
    goal: vertices.filter(({ goal }) => goal).map(({ name }) => name).join("-"),
  };
}

/** The drawing in an address, or null if any part of it does not fit. */
export function fromAddress(query) {
  const [places, arcs, weights, goal] = ["places", "arcs", "weights", "goal"].map((key) => (query.get(key) ? query.get(key).split("-") : []));
  const read = places.map((text) => /^([a-z])\.(\d{1,3})\.(\d{1,3})$/.exec(text));
  if (read.includes(null) || ![0, read.length].includes(weights.length)) return null;
  const vertices = read.map(([, name, x, y], index) => ({
    name, place: onSheet([x / 100, y / 100]), weight: weights.length ? readWeight(weights[index]) : USUAL_WEIGHT, goal: goal.includes(name),
  }));
  const names = new Set(vertices.map(({ name }) => name));
  const token = query.get("token") ?? vertices[0]?.name ?? null;
  const fits = names.size === vertices.length
    && vertices.every((vertex, index) => vertex.weight && room(vertices.slice(0, index), vertex.place) > LEAST_GAP / 2)
    && arcs.every((arc) => arc.length === 2)
    && [...arcs.join(""), ...goal, ...(token === null ? [] : [token])].every((name) => names.has(name));
  return fits ? { vertices, arcs: [...new Set(arcs)].map((arc) => [...arc]), token } : null;
}
