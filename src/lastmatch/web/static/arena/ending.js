// A match that is over: its result in words, its review and its replay.
import { post } from "../site/api.js";
import { Board } from "../play/board.js";
import { button, byId, element, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { showReview } from "../play/review.js";
import { signed } from "./player.js";

const FORFEITS = ["resigned", "time", "left"];

/** `names` are by seat, and `mine` is this visitor's seat or -1. A game is `fresh` if the page saw it end. */
export function showResult(match, names, mine, fresh) {
  const winner = match.winner === null ? null : match.players.indexOf(match.winner);
  byId("result").textContent = match.status === "aborted" ? t("The game was aborted.")
    : winner === null ? t("It is a draw.")
    : winner === mine ? t("You won!")
    : t("{name} won.", { name: names[winner] });
  byId("ended").classList.toggle("won", winner === mine);
  byId("reason").textContent = reason(match, { name: names[1 - winner] });
  byId("rating").textContent = ratingWords(match.ratings[mine], match.rating_changes[mine], fresh);
}

function ratingWords(before, change, fresh) {
  if (change == null) return "";
  const after = { rating: before + change, change: signed(change) };
  return fresh ? t("Your rating is now {rating} ({change}).", after) : t("After this game your rating was {rating} ({change}).", after);
}

function reason(match, loser) {
  return {
    last_move: t("It was played to the end."),
    time: t("{name} ran out of time.", loser),
    resigned: t("{name} resigned.", loser),
    left: t("{name} left the game.", loser),
    cancelled: t("A player called it off. No rating has changed."),
    idle: t("A move never came. No rating has changed."),
    outage: t("The server was away when time ran out. No rating has changed."),
    too_long: t("It grew too long to be stored."),
  }[match.reason];
}

export async function review(match, names, mine) {
  const container = byId("review");
  const game = { ref: { game: match.game, misere: match.misere }, positions: match.positions, names };
  const forfeit = FORFEITS.includes(match.reason) ? { player: 2 - match.players.indexOf(match.winner), how: match.reason } : null;
  await showReview(container, { ...game, you: mine < 0 ? null : mine + 1, forfeit });
  container.hidden = false;
}

export function replay(match) {
  const ref = { game: match.game, misere: match.misere };
  const [surface, problem] = [element("div", { class: "not-moving" }), element("div", { role: "alert" })];
  const caption = element("p", { "aria-live": "polite" });
  const board = new Board(surface, null);
  const back = button(t("Previous move"), () => go(ply - 1));
  const on = button(t("Next move"), () => go(ply + 1));
  let ply = 0;

  function go(wanted) {
    if (wanted < 0 || wanted > match.ply) return;
    ply = wanted;
    back.setAttribute("aria-disabled", ply === 0);
    on.setAttribute("aria-disabled", ply === match.ply);
    reporting(problem, async () => {
      const view = await post("/ui/view", { ref, position: match.positions[wanted] });
      if (wanted !== ply) return;
      caption.textContent = ply === match.ply ? t("The game ended here.")
        : t("Move {ply} is marked: {move}.", { ply: ply + 1, move: match.view.played[ply] });
      await board.show(view);
      const next = view.moves.find((move) => move.to === match.positions[ply + 1]);
      if (next) board.preview(next);
    });
  }

  fill(byId("replay"), element("h2", {}, t("Replay")), problem, caption, surface, element("div", { class: "row replay-steps" }, back, on));
  byId("replay").hidden = false;
  go(0);
}
