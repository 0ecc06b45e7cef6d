// What the players ask of each other, and what came of it, in words.
import { t } from "../site/i18n.js";
import { isLive } from "./player.js";

// A page that is open tells the server at once that it has seen an offer.
const UNSEEN_MS = 2000;

/**
 * `[words, ...answers]`, or nothing. An answer is `[label, deed, primary]`.
 * `mine` is this visitor's seat or -1, `ageMs` the age of this version of the match, and `undone` whether an undo led to its position.
 */
export function offerIn(match, { names, mine, ageMs, undone, secondsLeft }) {
  if (match.status === "waiting") return mine < 0 ? [t("You are invited to this game."), [t("Join the game"), "join", true]] : [];
  if (match.rematch) return [];
  const [asker, refused] = [match.offers.indexOf(true), match.declined.indexOf(true)];
  const other = { name: names[1 - mine] };
  if (asker >= 0 && asker !== mine) return request(match, { name: names[asker] }, mine >= 0);
  if (mine >= 0 && match.claim_ms[1 - mine] !== null && match.ply % 2 !== mine && match.ply >= 2) {
    return claim(other, secondsLeft(match.claim_ms[1 - mine]));
  }
  if (asker >= 0) {
    const unseen = !isLive(match) && !match.rematch_seen && ageMs > UNSEEN_MS;
    return [unseen ? t("{name} has left, and has not seen your offer.", other) : t("Waiting for {name} to agree.", other), [t("Withdraw"), "decline"]];
  }
  if (refused >= 0) {
    const refuser = { name: names[1 - refused] };
    return refused === 1 - mine ? [] : [isLive(match) ? t("{name} declined the undo.", refuser) : t("{name} declined the rematch.", refuser)];
  }
  return undone && isLive(match) ? [t("A move was undone.")] : [];
}

function request(match, asker, mayAnswer) {
  const [words, yes] = isLive(match) ? [t("{name} asks to undo a move.", asker), [t("Allow it"), "allow-undo", true]]
    : [t("{name} wants a rematch.", asker), [t("Accept the rematch"), "rematch", true]];
  return mayAnswer ? [words, yes, [t("Decline"), "decline"]] : [words];
}

function claim(leaver, seconds) {
  return seconds ? [t("{name} has lost the connection. You can claim the win in {seconds} s.", { ...leaver, seconds })]
    : [t("{name} left the game.", leaver), [t("Claim the win"), "claim", true]];
}
