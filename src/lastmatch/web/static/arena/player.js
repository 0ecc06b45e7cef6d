// Who this visitor is, and what other players are called.
import { post } from "../site/api.js";
import { bringIntoView, byId, element, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";

export const myId = () => byId("arena").dataset.me || null;

export const SIGNED_OUT = 401;

/** Run an action as a player. A visitor who has been nobody so far becomes a guest; a player never does. */
export async function asPlayer(action) {
  try {
    return await action();
  } catch (error) {
    if (error.status !== SIGNED_OUT || myId()) throw error;
    byId("arena").dataset.me = (await post("/api/v1/players")).id;
    return action();
  }
}

/** Tell a player whose token has stopped working, and let them choose how to go on. */
export function showSignedOut(container) {
  fill(container, element("p", { class: "notice bad" }, t("You have been signed out, so this was not done.")),
    element("p", { class: "row" },
      element("a", { class: "button primary", href: "/account" }, t("Sign in")),
      element("a", { class: "button", href: "/online" }, t("Start afresh as a guest"))));
  bringIntoView(container);
}

/** `reporting`, for an action that needs the player's token. */
export const acting = (container, action, retry) => reporting(container, () => action().catch((error) => {
  if (error.status !== SIGNED_OUT) throw error;
  showSignedOut(container);
}), retry);

/** What to call whoever has a seat. A deleted player has an id and no name. */
export function nameOf(id, name) {
  if (id === null) return t("Free seat");
  const bots = { "bot-easy": t("Easy bot"), "bot-medium": t("Medium bot"), "bot-hard": t("Hard bot") };
  return bots[id] ?? name ?? t("Deleted player");
}

export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

export const isLive = (match) => match.status === "waiting" || match.status === "playing";
