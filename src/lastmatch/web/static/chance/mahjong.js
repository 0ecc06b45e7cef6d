// A tile picker, and the discards ranked.
import { get } from "../site/api.js";
import { button, byId, element, fill } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { drawSteps } from "../play/steps.js";
import { asking, percent, toNumber } from "./asking.js";

const [COPIES, FULL_HAND, MELD] = [4, 14, 3];
const TILES = [..."mpsz"].flatMap((suit) => [...(suit === "z" ? "1234567" : "123456789")].map((rank) => rank + suit));
const HONOURS = [t("East wind"), t("South wind"), t("West wind"), t("North wind"), t("White dragon"), t("Green dragon"), t("Red dragon")];
const WIND_INITIALS = t("ESWN");
const HONOUR_MARKS = [...WIND_INITIALS, "□", "◆", "●"];

const form = byId("setup").elements;
let held = [];
// What the picker last wrote. Any other text in the field is for the server to read.
let picked = null;

const split = (text) => [...text.matchAll(/(\d+)([mpsz])/g)].flatMap(([, ranks, suit]) => [...ranks].map((rank) => rank + suit));
const joined = (tiles) => tiles.join("").replace(/([mpsz])(?=\d\1)/g, "");
const withHonours = () => form.honours.checked || form.orphans.checked || held.some((tile) => tile[1] === "z");
const inPlay = () => TILES.filter((tile) => tile[1] !== "z" || withHonours());
const canAdd = (tile) => held.length < FULL_HAND && held.filter((other) => other === tile).length < COPIES;

function nameOf([rank, suit]) {
  const names = { m: t("{rank} of characters", { rank }), p: t("{rank} of dots", { rank }), s: t("{rank} of bamboo", { rank }) };
  return names[suit] ?? HONOURS[rank - 1];
}

function picture(tile) {
  const [rank, suit] = tile;
  const marks = suit === "z" ? [HONOUR_MARKS[rank - 1], tile] : [rank, suit];
  return element("span", { class: "piece", "data-tile": tile, role: "img", "aria-label": nameOf(tile), title: nameOf(tile) },
    marks[0], element("small", {}, marks[1]));
}

const ask = asking((values) => {
  drawTiles();
  fill(byId("verdict"));
  return values.hand === "" || (values.hand === picked && held.length % MELD === 0) ? null : get("/api/v1/mahjong", values);
}, (answer) => {
  held = split(answer.hand);
  drawTiles();
  // On a phone the answer is a screen away from the tiles.
  fill(byId("verdict"), answer.steps[0].text, answer.declared > 0 && [element("br"), t("Declared melds: {count}.", { count: answer.declared })]);
  fill(byId("steps"), drawSteps(answer.steps.filter((step) => step.kind === "sentence")));
  fill(byId("discards"), answer.discards.map(discard));
}, byId("answer"));

function discard({ tile, improving, count, chance }) {
  const lines = [
    count > 0 ? t("Improving tiles: {count}.", { count }) : t("This sets the hand back."),
    chance !== null && t("Chance to finish: {chance}.", { chance: chance === "0" ? 0 : `${chance} (${percent(toNumber(chance), 2)})` }),
  ];
  return element("li", {}, tile && picture(tile), element("div", {},
    lines.filter(Boolean).map((line) => element("p", {}, line)),
    element("div", { class: "draws" }, Object.keys(improving).map(picture))));
}

function drawTiles() {
  const focused = document.activeElement.id;
  fill(byId("held"), held.map((tile, index) => button(picture(tile), () => pick(held.filter((_, other) => other !== index)), { id: `held-${index}` })));
  fill(byId("picker"), inPlay().map((tile) =>
    button(picture(tile), () => canAdd(tile) && pick([...held, tile]), { id: `add-${tile}`, "aria-disabled": String(!canAdd(tile)) })));
  byId("size").textContent = t("Tiles in the hand: {count}.", { count: held.length });
  byId(focused)?.focus({ preventScroll: true });
}

function pick(tiles) {
  held = [...tiles].sort((one, other) => TILES.indexOf(one) - TILES.indexOf(other));
  form.hand.value = picked = joined(held);
  ask(byId("held").parentElement);
}

byId("clear").addEventListener("click", () => pick([]));
byId("deal").addEventListener("click", () => {
  const wall = inPlay().flatMap((tile) => Array(COPIES).fill(tile));
  pick(Array.from({ length: FULL_HAND }, () => wall.splice(Math.floor(Math.random() * wall.length), 1)[0]));
});
