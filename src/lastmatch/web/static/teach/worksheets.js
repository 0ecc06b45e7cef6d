// The worksheet form and its preview, which has the same marks in the same places as the PDF.
import { get, getFile, link } from "../site/api.js";
import { bringIntoView, byId, fill, reporting, svg } from "../site/dom.js";
import { saveFile } from "../site/share.js";
import { bindForm, valuesOf } from "./form.js";

const TYPING_MS = 400;
const form = byId("order");
let [pages, part, shown, typing] = [null, "sheet", null, null];

const drawPage = ({ width, height, elements }) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, lang: form.elements.language.value },
    elements.map(([tag, attributes, text]) => svg(tag, attributes, text)));

function draw() {
  for (const choice of byId("parts").children) choice.setAttribute("aria-pressed", choice.value === part);
  fill(byId("preview"), pages?.[part].map(drawPage));
}

async function refresh(event) {
  // A position, a picture or the misère rule belongs to one game.
  const { family, position, objects, misere } = form.elements;
  if (event?.target === family) [position.value, objects.value, misere.checked] = ["", "", false];
  const order = valuesOf(form);
  const address = link("/ui/worksheets/preview", order);
  if (address === shown) return;
  shown = address;
  for (const download of byId("downloads").children) download.href = link(`/worksheets/${download.dataset.part}.pdf`, order);
  byId("preview").setAttribute("aria-busy", true);
  const problem = document.createElement("div");
  const answer = await reporting(problem, () => get(address), refresh);
  if (address !== shown) return;
  [pages, shown] = [answer, answer && address];
  fill(byId("problem"), [...problem.children]);
  byId("downloads").hidden = !pages;
  // The field that is being typed in must not be scrolled away.
  if (!pages) bringIntoView(document.activeElement.closest("input"), byId("problem"));
  byId("preview").setAttribute("aria-busy", false);
  draw();
}

/** A PDF is fetched here and not by its link, so that a busy server is waited for and a failure keeps the form. */
async function download(choice) {
  if (choice.getAttribute("aria-busy") === "true") return;
  choice.setAttribute("aria-busy", true);
  const save = async () => saveFile(`lastmatch-${choice.dataset.part}.pdf`, await getFile(choice.href));
  await reporting(byId("problem"), save, () => download(choice));
  choice.removeAttribute("aria-busy");
}

for (const choice of byId("downloads").children) {
  choice.addEventListener("click", (event) => { event.preventDefault(); download(choice); });
}

const update = bindForm(form, { game: "21", seed: String(Math.floor(Math.random() * 100000)) }, refresh);
form.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (target.tagName === "INPUT") typing = setTimeout(() => (target.value || !target.required) && update(), TYPING_MS);
});
byId("parts").addEventListener("click", ({ target }) => {
  part = target.value ?? part;
  draw();
});
update();
