// The course of an edge. It keeps clear of every vertex but its ends, so it never looks joined to another.
import { distance } from "./graph_layout.js";

const BENDS = [0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 1.9, -1.9, 2.6, -2.6]; // how far the middle strays, in clearances
const STEPS_A_CLEARANCE = 4;
const ARC_STEP = Math.PI / 12;

/**
 * The points of a line from one place to another: straight if it can be, else gently bent, else stepping round
 * what is in its way. No two places may be closer than twice the `clearance`. `isShown(point)` bounds a bend.
 */
export function route(from, to, places, clearance, isShown) {
  const others = places.filter((place) => place !== from && place !== to);
  if (others.every((place) => fromSegment(place, from, to) >= clearance)) return [from, to];
  let best = null;
  for (const bend of BENDS) {
    const points = curve(from, to, bend * clearance, clearance / STEPS_A_CLEARANCE);
    if (!points.every(isShown)) continue;
    const fault = points.reduce((sum, point) => sum + intrusion(point, others, 1.15 * clearance), 0);
    if (!best || fault < best.fault) best = { points, fault };
    if (!fault) break;
  }
  const points = best?.points ?? curve(from, to, 0, clearance / STEPS_A_CLEARANCE);
  return others.reduce((line, place) => steppingRound(line, place, clearance), points);
}

function fromSegment([x, y], [ax, ay], [bx, by]) {
  const along = Math.min(1, Math.max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
  return distance([x, y], [ax + along * (bx - ax), ay + along * (by - ay)]);
}

function curve([ax, ay], [bx, by], bulge, step) {
  const length = Math.hypot(bx - ax, by - ay);
  const count = Math.ceil((length + 2 * Math.abs(bulge)) / step);
  return Array.from({ length: count + 1 }, (_, index) => {
    const along = index / count;
    const aside = (4 * along * (1 - along) * bulge) / length;
    return [ax + along * (bx - ax) - aside * (by - ay), ay + along * (by - ay) + aside * (bx - ax)];
  });
}

const intrusion = (point, places, clearance) => places.reduce((sum, place) => sum + Math.max(0, clearance - distance(point, place)), 0);

/** The line with its stretch inside a circle replaced by the shorter way round it. */
function steppingRound(points, [x, y], radius) {
  const inside = points.map((point) => distance(point, [x, y]) < radius);
  const [first, last] = [inside.indexOf(true), inside.lastIndexOf(true)];
  if (first < 1 || last === points.length - 1) return points;
  const [start, end] = [points[first - 1], points[last + 1]].map((point) => Math.atan2(point[1] - y, point[0] - x));
  const sweep = Math.atan2(Math.sin(end - start), Math.cos(end - start));
  const count = Math.ceil(Math.abs(sweep) / ARC_STEP) || 1;
  const arc = Array.from({ length: count + 1 }, (_, index) => start + (sweep * index) / count)
    .map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
  return [...points.slice(0, first), ...arc, ...points.slice(last + 1)];
}
