// A player's rating graph and past games.
import { get } from "../site/api.js";
import { byId, element, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { ratingGraph } from "./graph.js";
import { isLive, nameOf, signed } from "./player.js";

const { id } = byId("player").dataset;
const titles = JSON.parse(byId("player").dataset.titles);
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
let before = null;

function outcome(match) {
  if (isLive(match)) return [t("In play")];
  if (match.status === "aborted") return [t("Aborted")];
  if (match.winner === null) return [t("Drawn")];
  return match.winner === id ? [t("Victory"), "won"] : [t("Defeat"), "lost"];
}

function row(match, names) {
  const seat = match.players.indexOf(id);
  const other = match.players[1 - seat];
  const [words, mark] = outcome(match);
  const change = match.rating_changes[seat];
  return element("li", {}, element("a", { href: `/m/${match.id}` },
    element("bdi", {}, nameOf(other, names[other])),
    element("strong", { class: mark }, words),
    element("small", { class: "muted" }, `${titles[match.game.split(":")[0]] ?? match.game} · ${dates.format(match.created_at)}`),
    element("small", { class: "muted" }, change === null ? t("Not rated") : signed(change))));
}

async function showGames() {
  byId("more").hidden = true;
  const page = await get(`/api/v1/players/${id}/matches`, { before });
  byId("games").append(...page.matches.map((match) => row(match, page.names)));
  byId("no-games").hidden = byId("games").children.length > 0;
  before = page.next;
  byId("more").hidden = before === null;
}

async function showGraph() {
  const { ratings } = await get(`/api/v1/players/${id}/ratings`);
  if (ratings.length) fill(byId("graph"), ratingGraph(ratings));
}

byId("more").addEventListener("click", () => reporting(byId("problem"), showGames));
reporting(byId("problem"), showGames);
reporting(byId("graph-problem"), showGraph);
