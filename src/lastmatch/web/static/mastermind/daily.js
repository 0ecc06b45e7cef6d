// A day's code has one try, whatever the settings that leave the code as it is.
import { addressWith, link } from "../site/api.js";
import { game } from "./pegs.js";
import { Record, keyOf } from "./session.js";

const KEPT = "#as-begun";
const { pegs, colours, repeats, blanks, palette } = game.board;
const sameCode = blanks === "secret" ? [blanks] : ["none", "guesses"];

export const dailyRecord = () => new Record(["mastermind.daily", game.day, pegs, colours, repeats, sameCode[0]].join("."));

/** The day's game before it has a record: the longest try among the records by settings, or a new one. */
export function firstDailyState() {
  const limits = Array.from({ length: game.most_rows }, (_, index) => index + 1);
  const settings = sameCode.flatMap((blanks) => limits.map((limit) => ({ blanks, limit })));
  const tries = settings.flatMap((begun) =>
    [palette, ""].map((palette) => ({ ...new Record(keyOf(game.day, { ...begun, palette })).load({ guesses: [] }), ...begun })));
  const fresh = { seed: game.day, guesses: [], blanks, limit: game.limit };
  return tries.reduce((longest, other) => (other.guesses.length > longest.guesses.length ? other : longest), fresh);
}

/** Put the day into the address, so that a reload or a copy of it means the same code tomorrow. */
export const pinDay = () => history.replaceState(history.state, "", addressWith({ day: game.day }));

/** Whether the game was begun with other settings. If so, the page is replaced by one that has them. */
export function leavesFor(begun) {
  if (begun.limit === game.limit && begun.blanks === blanks) return false;
  location.replace(Object.assign(addressWith({ limit: begun.limit, blanks: begun.blanks }), { hash: KEPT }));
  return true;
}

export const keptItsSettings = () => location.hash === KEPT;

export const dailyLink = () =>
  location.origin + link("/mastermind", { mode: "daily", day: game.day, ...game.board, repeats: repeats ? null : "false", limit: game.limit });
