// A rating after each game, with a band of one deviation on either side.
import { element, svg } from "../site/dom.js";
import { t } from "../site/i18n.js";

const [WIDTH, HEIGHT, LEFT, EDGE, BOTTOM] = [360, 210, 38, 10, 22];
const NEW_PLAYER = { number: 0, rating: 1500, deviation: 350 };

export function ratingGraph(ratings) {
  const points = ratings[0].number === 1 ? [NEW_PLAYER, ...ratings] : ratings;
  const [first, last] = [points[0], points[points.length - 1]];
  const values = points.map((point) => point.rating);
  const step = 100 * Math.max(1, Math.ceil((Math.max(...values) - Math.min(...values)) / 400));
  const low = step * Math.floor(Math.min(...values) / step - 0.3);
  const high = step * Math.ceil(Math.max(...values) / step + 0.3);
  const x = (point) => LEFT + ((WIDTH - LEFT - EDGE) * (point.number - first.number)) / (last.number - first.number);
  const y = (value) => EDGE + (HEIGHT - EDGE - BOTTOM) * Math.min(1, Math.max(0, (high - value) / (high - low)));
  const line = (side) => points.map((point) => `${x(point)},${y(point.rating + side * point.deviation)}`);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const label = t("The rating went from {first} to {last}.", { first: Math.round(first.rating), last: Math.round(last.rating) });
  return [
    svg("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels.map((level) => [
        svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(level), y2: y(level) }),
        svg("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, String(level)),
      ]),
      [first, last].map((point) => svg("text", { x: x(point), y: HEIGHT - 4, "text-anchor": point === first ? "start" : "end" }, String(point.number))),
      svg("polygon", { points: [...line(1), ...line(-1).reverse()].join(" ") }),
      svg("polyline", { points: line(0).join(" ") }),
      svg("circle", { cx: x(last), cy: y(last.rating), r: 4 })),
    element("p", { class: "muted" }, t("The rating after each game. The band shows how unsure it is.")),
  ];
}
