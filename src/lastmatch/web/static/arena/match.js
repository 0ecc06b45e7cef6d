// An online match. The page keeps nothing of its own: it draws the server's latest state.
import { get, post } from "../site/api.js";
import { Board } from "../play/board.js";
// The board of rated games comes with the page, so that it is there whatever the link then does.
import "../boards/heaps.js";
import { announce, bringIntoView, button, byId, element, fill, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { shareLink } from "../site/share.js";
import { replay, review, showResult } from "./ending.js";
import { Link } from "./link.js";
import { offerIn } from "./offers.js";
import { acting, asPlayer, isLive, myId } from "./player.js";
import { Seats } from "./seats.js";

const TICK_MS = 100;

const { code } = byId("match").dataset;
const api = `/api/v1/matches/${code}`;
const seats = new Seats(byId("seats"));
const board = new Board(byId("board"), send);
const link = new Link(code, receive, () => { byId("link-lost").hidden = false; });

let match;
let receivedAt;
let changedAt;
let turn = { key: null }; // The turn on the board: { key, seenAt, undos, undone, move, sent }.
let ending = null;
let boardMissing = true;
let resigning = false;
let wantsRematch = false;
let sawItEnd = false;

const mine = () => (myId() ? match.players.indexOf(myId()) : -1);
const myTurn = () => mine() >= 0 && match.turn === myId();
const names = () => [seats.name(0), seats.name(1)];
const sinceMessage = () => performance.now() - receivedAt;
const secondsLeft = (ms) => Math.max(0, Math.ceil((ms - sinceMessage()) / 1000));

async function receive(state) {
  const [before, mended] = [match, !byId("link-lost").hidden];
  [match, receivedAt] = [state, performance.now()];
  byId("link-lost").hidden = true;
  if (match.rematch && wantsRematch) return goToRematch(match);
  wantsRematch ||= !match.rematch && !isLive(match) && match.offers[mine()];
  sawItEnd ||= before && isLive(before) && !isLive(match) && !mended;
  if (before?.version !== match.version) {
    changedAt = receivedAt;
    draw();
  }
  if (boardMissing && mended) reporting(byId("problem"), drawBoard);
  if (match.error && isLive(match)) showRefusal(match.error);
  // A move is safe to repeat, so one that may have been lost with the link is sent again.
  else if (mended && turn.sent && isLive(match)) link.send(turn.sent);
  if (await seats.meet(match)) draw();
  if (!isLive(match)) ending ??= finish();
}

function draw() {
  const { view } = match;
  document.body.classList.toggle("in-rated-game", match.rated && isLive(match));
  byId("title").textContent = view.title;
  // For a player who waits in another tab.
  document.title = [myTurn() && t("Your turn."), view.title, "· lastmatch"].filter(Boolean).join(" ");
  byId("terms").textContent = match.rated ? t("Rated game") : t("Not rated");
  fill(byId("rules"), view.rules, " ", element("strong", {}, view.goal));
  seats.show(match);
  fill(byId("moves"), view.played.map((move, ply) => element("li", {}, t("{player}: {move}.", { player: seats.name(ply % 2), move }))));
  byId("invite").hidden = match.status !== "waiting" || mine() < 0;
  byId("ended").hidden = isLive(match);
  if (!isLive(match)) showResult(match, names(), mine(), sawItEnd);
  beginTurn();
  tick();
}

function beginTurn() {
  const key = [match.status, match.ply, match.undos, myTurn()].join();
  // News that is not a move must not clear what the player has tapped.
  if (key === turn.key) return;
  turn = { key, seenAt: receivedAt, undos: match.undos, undone: match.undos > turn.undos };
  resigning = false;
  byId("board").classList.toggle("not-moving", mine() < 0 || match.status !== "playing");
  const { words } = match.view;
  if (isLive(match)) announce([statusWords(), words && t("Position: {position}.", { position: words })].filter(Boolean).join(" "));
  reporting(byId("problem"), drawBoard);
}

async function drawBoard() {
  boardMissing = true;
  await board.show(match.view, myTurn() ? { game: match.game, misere: match.misere } : null);
  boardMissing = false;
  reveal();
  if (myTurn() && document.activeElement === document.body) board.focus();
}

/** Scroll to what must be seen or pressed next. */
function reveal() {
  if (!byId("invite").hidden) return bringIntoView(byId("invite"));
  board.reveal();
}

function statusWords() {
  if (!isLive(match)) return "";
  if (match.status === "waiting") return t("The game begins when the free seat is taken.");
  const mover = match.ply % 2;
  const last = match.ply > 0 && t("{player}: {move}.", { player: seats.name(1 - mover), move: match.view.played[match.ply - 1] });
  const next = myTurn() ? t("Your turn.") : t("{name} is to move.", { name: seats.name(mover) });
  return [last, next].filter(Boolean).join(" ");
}

/** Redraw whatever depends on the time. */
function tick() {
  if (!match) return;
  seats.tick(sinceMessage());
  const hurry = match.first_move_ms !== null
    && t("The first move is off the clock, but must come within {seconds} s.", { seconds: secondsLeft(match.first_move_ms) });
  const status = [statusWords(), hurry].filter(Boolean).join(" ");
  if (byId("status").textContent !== status) byId("status").textContent = status;
  drawOffer(offerIn(match, { names: names(), mine: mine(), ageMs: performance.now() - changedAt, undone: turn.undone, secondsLeft }));
  drawControls(byId("deeds"), deeds());
}

function deeds() {
  if (!isLive(match)) {
    const again = match.rematch ? [t("Go to the rematch"), () => goToRematch(match), true]
      : mine() >= 0 && !match.players.includes(null) && !match.offers.includes(true) && [t("Rematch"), rematch, true];
    const other = match.kind === "friend" || mine() < 0 ? [t("New game"), () => location.assign("/online")]
      : [t("New opponent"), () => location.assign("/online?seek")];
    return [again, other];
  }
  if (mine() < 0) return [];
  const undo = !match.rated && match.ply > mine() && !match.offers.includes(true) && [t("Undo"), deed("undo")];
  if (match.ply < 2) return [[t("Abort"), deed("abort")], undo];
  const confirm = (asking) => () => { resigning = asking; tick(); };
  return resigning ? [[t("Play on"), confirm(false)], [t("Yes, resign"), deed("resign"), true]] : [[t("Resign"), confirm(true)], undo];
}

const [offerWords, offerControls] = [element("span"), element("div", { class: "row" })];
const offerNotice = element("div", { class: "notice" }, offerWords, offerControls);

function drawOffer([words, ...answers]) {
  if (!words) return offerNotice.remove();
  // A countdown is not news at each second.
  const gist = (text) => text.replace(/\d/g, "");
  const isNews = !offerNotice.isConnected || gist(words) !== gist(offerWords.textContent);
  if (offerWords.textContent !== words) offerWords.textContent = words;
  drawControls(offerControls, answers.map(([label, name, primary]) => [label, { join, rematch }[name] ?? deed(name), primary]));
  if (!isNews) return;
  if (!offerNotice.isConnected) byId("offer").append(offerNotice);
  announce(words);
}

/** Buttons from `[label, action, primary]`. They are rebuilt only on a change, so focus stays. */
function drawControls(container, controls) {
  const shown = controls.filter(Boolean);
  if (container.textContent === shown.map(([label]) => label).join("")) return;
  const focused = container.contains(document.activeElement);
  fill(container, shown.map(([label, action, primary]) => button(label, () => press(action), { class: primary && "primary" })));
  if (focused) container.firstChild?.focus();
}

let pressing = false;

async function press(action) {
  if (pressing) return;
  pressing = true;
  await acting(byId("problem"), async () => action(), () => press(action)).finally(() => { pressing = false; });
}

const deed = (name) => () => post(`${api}/${name}`);

async function join() {
  await asPlayer(deed("join"));
  // The page and the link may have been made before this visitor had a cookie.
  byId("arena").dataset.me = (await get("/api/v1/account")).id;
  link.connect();
  draw();
}

async function rematch() {
  wantsRematch = true;
  const answer = await post(`${api}/rematch`);
  if (answer.rematch) goToRematch(answer);
}

const goToRematch = (state) => location.assign(`/m/${state.rematch}`);

function send(move) {
  turn.sent = { ply: match.ply, to: move.to, undos: match.undos, thought_ms: Math.round(performance.now() - turn.seenAt) };
  turn.move = move;
  board.freeze();
  link.send(turn.sent);
}

async function showRefusal(cause) {
  turn.sent = null;
  await reporting(byId("problem"), drawBoard);
  // If the turn is still the same, one press sends the move again.
  if (turn.move) board.preview(turn.move);
  fill(byId("problem"), element("p", { class: "notice bad" }, cause));
}

async function finish() {
  byId("result").focus({ preventScroll: true });
  if (match.ply === 0) return;
  replay(match);
  await reviewGame();
}

const reviewGame = () => reporting(byId("review-problem"), () => review(match, names(), mine()), reviewGame);

const address = `${location.origin}/m/${code}`;
byId("share").addEventListener("click", () => shareLink(byId("watch-link"), address));
byId("share-invite").addEventListener("click", () => shareLink(byId("invite-link"), address));
// Whoever comes back from the rematch wants to read this page.
addEventListener("pagehide", () => { wantsRematch = false; });
board.dock.prepend(byId("docked"));
board.dock.append(byId("deeds"));
// A notice that makes the dock taller must not hide a heap.
new ResizeObserver(() => !boardMissing && isLive(match) && reveal()).observe(byId("docked"));
setInterval(tick, TICK_MS);
