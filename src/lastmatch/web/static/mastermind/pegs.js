// The page's game, and how its pegs, replies and rows look.
import { post } from "../site/api.js";
import { byId, capitalised, element } from "../site/dom.js";
import { t } from "../site/i18n.js";

export const game = JSON.parse(byId("game").dataset.game);
export const PLACES = [...Array(game.board.pegs).keys()];
byId("game").closest(".mastermind")?.style.setProperty("--pegs", PLACES.length);

const pegFor = (symbol) => game.pegs.find((peg) => peg.symbol === symbol);
export const nameOf = (symbol) => pegFor(symbol)?.name ?? t("no peg yet");
export const spelled = (code) => [...code].map(nameOf).join(", ");

/** One peg, or an empty hole. It has a label as well as a colour. */
export function pegView(symbol) {
  const peg = pegFor(symbol);
  return element("span", { class: `peg ${peg?.colour ?? "hole"}`, "aria-hidden": "true" }, peg?.label);
}

export const codeView = (code) => element("span", { class: "code", role: "img", "aria-label": spelled(code) }, [...code].map(pegView));

export const described = ({ black, white }) =>
  game.digits ? t("bulls: {black}, cows: {white}", { black, white }) : t("black: {black}, white: {white}", { black, white });

function replyView(row) {
  const kind = (place) => (place < row.black ? "black" : place < row.black + row.white ? "white" : "none");
  const marks = element("span", { class: "marks" }, PLACES.map((place) => element("span", { class: `mark ${kind(place)}` })));
  const figures = element("span", { "aria-hidden": "true" }, `${row.black},${row.white}`);
  return element("span", { class: "reply", role: "img", "aria-label": described(row), title: described(row) }, marks, figures);
}

export const rowView = (row, index, ...extras) =>
  element("li", {}, element("span", { class: "number" }, `${index + 1}`), codeView(row.guess), replyView(row), extras);

const written = (rows) => rows.map(({ guess, black, white }) => `${guess}=${black},${white}`);

/** What the hint and the coach are both told. */
export const question = (rows) => ({ board: game.board, rows: written(rows), strategy: game.strategy, consistent: game.consistent });

export const askHint = (rows) => post("/ui/mastermind/hint", question(rows));

/** What a hint knows of the secret, as a card; nothing if it knows nothing. */
export function knowledgeView({ certain, secrets, guess }) {
  const few = secrets.length > 1;
  if (!guess || !(few || certain.length)) return null;
  return element(
    "section",
    { class: "card" },
    certain.length > 0 && [element("h2", {}, t("Already certain")), element("ul", { class: "facts" }, certain.map((fact) => element("li", {}, capitalised(fact))))],
    few && [element("h2", {}, t("The secret is one of these")), element("div", { class: "row few" }, secrets.map(codeView))],
  );
}
