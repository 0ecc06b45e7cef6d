// The queue, the offer of a bot, and inviting a friend.
import { get, post, request } from "../site/api.js";
import { announce, byId, element, fill, mayPass, pause, reporting, showProblem } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { SIGNED_OUT, acting, asPlayer, isLive, myId, nameOf, showSignedOut } from "./player.js";

const ASK_EVERY_MS = 700;
const ASK_AFTER_FAILURE_MS = 4000;
const SEEKS = "/api/v1/seeks";

const open = (code) => location.assign(`/m/${code}`);

let search = null; // { stopped, asking, queued }: the wait in hand, and its request under way.

function showWaiting(waiting) {
  byId("seek").hidden = waiting;
  byId("waiting").hidden = byId("cancel").hidden = !waiting;
  byId("bots").hidden = true;
}

async function seek() {
  const mine = (search = { stopped: false });
  showWaiting(true);
  byId("waiting").textContent = t("Looking for an opponent…");
  announce(byId("waiting").textContent);
  byId("cancel").focus();
  while (!mine.stopped) {
    mine.asking = asPlayer(() => post(SEEKS, { rated: true })).catch((error) => ({ error }));
    const { error, match, offer_bot: offerBot } = await mine.asking;
    if (!error) mine.queued = true;
    if (mine.stopped) return;
    if (match) return open(match);
    if (error && !mayPass(error)) return giveUp(error);
    if (offerBot && byId("bots").hidden) {
      byId("bots").hidden = false;
      announce(byId("bots").firstElementChild.textContent);
    }
    await waitToAsk(error);
  }
}

/** After a failure the search goes on by itself, or sooner at the press of a button. */
function waitToAsk(error) {
  fill(byId("queue-problem"));
  if (!error) return pause(ASK_EVERY_MS);
  return Promise.race([pause(error.answer?.full ? error.waitMs : ASK_AFTER_FAILURE_MS), new Promise((now) => showProblem(byId("queue-problem"), error, now))]);
}

function giveUp(error) {
  search = null;
  showWaiting(false);
  (error.status === SIGNED_OUT ? showSignedOut : showProblem)(byId("queue-problem"), error);
}

/** Leave the queue, and then do something else, unless the pairing came first. */
async function leaveQueue(then) {
  if (!search) return then();
  const left = search;
  left.stopped = true;
  // A request that is still on its way would put us back in the queue.
  await left.asking;
  showWaiting(false);
  // A full server turns a visitor away before they have become a player.
  const { match } = myId() || left.queued ? await request("DELETE", SEEKS) : {};
  if (search === left) search = null;
  return match ? open(match) : then();
}

async function showUnfinished() {
  const { matches, names } = await get(`/api/v1/players/${myId()}/matches`);
  fill(byId("unfinished"), matches.filter(isLive).slice(0, 3).map((match) => {
    const other = match.players.find((id) => id !== myId());
    const words = other === null ? t("Your invitation is still open.")
      : t("Your game against {name} is still on.", { name: nameOf(other, names[other]) });
    return element("p", { class: "notice" }, words, " ", element("a", { href: `/m/${match.id}` }, t("Go back to it")));
  }));
}

byId("seek").addEventListener("click", seek);
byId("cancel").addEventListener("click", () => acting(byId("queue-problem"), () => leaveQueue(() => byId("seek").focus())));

for (const choice of byId("bots").querySelectorAll("button")) {
  const challenge = async () => open((await post("/api/v1/bot-matches", { level: choice.dataset.level })).id);
  choice.addEventListener("click", () => acting(byId("queue-problem"), () => leaveQueue(challenge)));
}

const wish = byId("invitation").elements;
const showSpec = () => { wish.spec.placeholder = wish.game.value; };
wish.game.addEventListener("change", () => { wish.spec.value = ""; showSpec(); });
showSpec();

byId("invitation").addEventListener("submit", (event) => {
  event.preventDefault();
  const invitation = {
    game: wish.spec.value.trim() || wish.game.value,
    position: wish.position.value.trim() || null,
    misere: wish.misere.checked,
    seconds: Number(wish.seconds.value) || null,
    first: JSON.parse(wish.first.value),
  };
  const invite = async () => open((await asPlayer(() => post("/api/v1/invitations", invitation))).id);
  acting(byId("invitation-problem"), () => leaveQueue(invite));
});

addEventListener("pagehide", () => {
  if (!search) return;
  [search.stopped, search] = [true, null];
  showWaiting(false);
  fetch(SEEKS, { method: "DELETE", keepalive: true }).catch(() => {});
});

if (new URLSearchParams(location.search).has("seek")) {
  // Coming back to this page must not begin another game.
  history.replaceState(null, "", location.pathname);
  seek();
} else if (myId()) reporting(byId("queue-problem"), showUnfinished);
