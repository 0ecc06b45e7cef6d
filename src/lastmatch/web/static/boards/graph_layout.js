// Where to put the vertices of a graph. A place is [x, y], with y growing downwards.

const ATTEMPTS = 12;
const ROUNDS = 60;
const RING_FAULT = 3;
const SPREADING_ROUNDS = 400;

export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
const turn = (o, a, b) => (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
const pairsOf = (items) => items.flatMap((item, index) => items.slice(0, index).map((other) => [other, item]));

/** The least distance between two of the places. */
export const leastGap = (places) => Math.min(...pairsOf(places).map((pair) => distance(...pair)));

/** The places moved to the origin, and scaled so that the longer side of their box is 1. */
export function normalised(places) {
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const span = Math.max(Math.max(...xs) - left, Math.max(...ys) - top) || 1;
  return places.map(([x, y]) => [(x - left) / span, (y - top) / span]);
}

/** The places within a box 1 wide and `height` high, with those that are closer than `gap` pushed apart. */
export function spread(start, gap, height) {
  const scale = Math.min(1, height / Math.max(...start.map(([, y]) => y)));
  const places = start.map(([x, y]) => [x * scale, y * scale]);
  if (leastGap(places) >= gap) return places;
  const random = seeded();
  const [width, depth] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])));
  for (const place of places) [place[0], place[1]] = [place[0] + (1 - width) / 2, place[1] + (height - depth) / 2];
  const pairs = pairsOf(places);
  for (let round = 0; round < SPREADING_ROUNDS && leastGap(places) < gap; round += 1) {
    for (const [one, other] of pairs) {
      const lack = 1.03 * gap - distance(one, other);
      if (lack <= 0) continue;
      // A little noise lets a row of vertices buckle, and parts two that are in one place.
      const angle = Math.atan2(other[1] - one[1], other[0] - one[0]) + random() - 0.5;
      [[one, -lack / 2], [other, lack / 2]].forEach(([place, push]) => {
        place[0] = Math.min(1, Math.max(0, place[0] + push * Math.cos(angle)));
        place[1] = Math.min(height, Math.max(0, place[1] + push * Math.sin(angle)));
      });
    }
  }
  const [left, top] = [0, 1].map((axis) => Math.min(...places.map((place) => place[axis])));
  return places.map(([x, y]) => [x - left, y - top]);
}

/** The direction from a place, as a unit vector, that best keeps clear of these others. */
export function clearDirection([x, y], others) {
  const taken = others.map(([otherX, otherY]) => Math.atan2(otherY - y, otherX - x));
  const angles = Array.from({ length: 16 }, (_, index) => ((index - 6) * Math.PI) / 8);
  const crowding = (angle) => Math.max(-1, ...taken.map((other) => Math.cos(angle - other)));
  const best = angles.reduce((one, other) => (crowding(other) < crowding(one) - 0.01 ? other : one));
  return [Math.cos(best), Math.sin(best)];
}

/** A place for each of `count` vertices, given edges as pairs of numbers. It is the same every time. */
export function layOut(count, edges) {
  const links = edges.filter(([a, b]) => a !== b);
  const near = Array.from({ length: count }, (_, vertex) =>
    links.filter((link) => link.includes(vertex)).map(([a, b]) => a + b - vertex));
  const steps = near.map((_, vertex) => stepsFrom(vertex, near));
  const apart = 1 + Math.min(2, Math.max(...steps.flat().filter(Number.isFinite)));
  const wanted = steps.map((row) => row.map((length) => (Number.isFinite(length) ? length : apart)));
  const random = seeded();
  const scattered = () => near.map(() => [random() * 3, random() * 3]);
  const starts = [ring(near), ...Array.from({ length: ATTEMPTS }, scattered)];
  const candidates = [starts[0], ...starts.map((places) => levelled(relaxed(places, wanted)))].map(normalised);
  // The plain ring hides the graph's shape, so it is only for graphs that lie badly otherwise.
  const faults = candidates.map((places, index) => untidiness(places, links) + (index ? 0 : RING_FAULT));
  return candidates[faults.indexOf(Math.min(...faults))];
}

function seeded(state = 1) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

function stepsFrom(start, near) {
  const steps = near.map((_, vertex) => (vertex === start ? 0 : Infinity));
  const queue = [start];
  for (const vertex of queue) {
    for (const next of near[vertex].filter((other) => steps[other] === Infinity)) {
      steps[next] = steps[vertex] + 1;
      queue.push(next);
    }
  }
  return steps;
}

/** On a circle, in the order of a walk through the graph. */
function ring(near) {
  const order = new Set();
  const walk = (vertex) => order.has(vertex) || (order.add(vertex), near[vertex].forEach(walk));
  near.forEach((_, vertex) => walk(vertex));
  const angles = near.map((_, vertex) => (2 * Math.PI * [...order].indexOf(vertex)) / near.length);
  return angles.map((angle) => [Math.sin(angle), -Math.cos(angle)]);
}

/** Stress majorisation: each vertex moves to where its distances best match those in the graph. */
function relaxed(start, wanted) {
  const places = [...start];
  for (let round = 0; round < ROUNDS; round += 1) {
    places.forEach((place, vertex) => {
      let [x, y, total] = [0, 0, 0];
      places.forEach((other, index) => {
        if (index === vertex) return;
        const [length, weight] = [wanted[vertex][index], wanted[vertex][index] ** -2];
        const stretch = length / (distance(place, other) || 1);
        x += weight * (other[0] + stretch * (place[0] - other[0]));
        y += weight * (other[1] + stretch * (place[1] - other[1]));
        total += weight;
      });
      if (total) places[vertex] = [x / total, y / total];
    });
  }
  return places;
}

/** Turned so that the longest extent lies across. */
function levelled(places) {
  let [cross, spread] = [0, 0];
  for (const [[ax, ay], [bx, by]] of pairsOf(places)) {
    cross += 2 * (ax - bx) * (ay - by);
    spread += (ax - bx) ** 2 - (ay - by) ** 2;
  }
  const angle = Math.atan2(cross, spread) / 2;
  return places.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
}

/** Crossings are a small fault. Crowding, or a vertex on another's edge, is a large one. */
function untidiness(places, links) {
  const gap = leastGap(places);
  const lines = links.map((link) => link.map((vertex) => places[vertex]));
  const splits = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  let faults = 1 / gap + 100 * Math.max(0, 0.15 - gap);
  for (const [index, line] of lines.entries()) {
    const [a, b] = line;
    const length = distance(a, b);
    const between = (place) => distance(a, place) < length && distance(b, place) < length;
    faults += 6 * places.filter((place) => between(place) && Math.abs(turn(a, b, place)) / length < 0.06).length;
    for (const other of lines.slice(0, index)) faults += 2 * (splits(line, other) && splits(other, line));
  }
  return faults;
}
