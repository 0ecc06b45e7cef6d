// A lesson, screen by screen. Its content comes from the server; screens.js draws each kind.
import { get } from "../site/api.js";
import { byId } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { Unfinished } from "../site/storage.js";
import { onStage } from "./asking.js";
import { progressOf, saveProgress } from "./progress.js";
import { SCREENS } from "./screens.js";

const { slug } = byId("lesson").dataset;
let screens;
let at = progressOf(slug).at;

function showPlace() {
  const [of, finished] = [screens.length, at === screens.length];
  Object.assign(byId("meter"), { max: of, value: at });
  byId("place").textContent = finished ? t("All done") : t("Step {at} of {of}", { at: at + 1, of });
  byId("back").setAttribute("aria-disabled", at === 0);
  byId("finished").hidden = !finished;
  if (finished) byId("finished").firstElementChild.focus();
}

function run() {
  onStage(async (stage) => {
    screens ??= (await get(`/ui/lessons/${slug}`)).screens;
    at = Math.min(at, screens.length);
    saveProgress(slug, at, screens.length);
    showPlace();
    if (at === screens.length) return;
    const kept = new Unfinished("lesson", slug, at);
    await SCREENS[screens[at].kind](stage, { ...screens[at], kept });
    if (!stage.isConnected) return;
    kept.clear();
    at += 1;
    run();
  }, run);
}

byId("back").addEventListener("click", () => {
  at = Math.max(0, at - 1);
  if (byId("back").getAttribute("aria-disabled") === "false") run();
});
run();
