import { beaten } from "../play/beaten.js";
import { element } from "./dom.js";
import { t } from "./i18n.js";

function markBeaten() {
  for (const badge of document.querySelectorAll(".badge:not(.beaten)")) {
    if (!beaten(badge.closest(".rung").dataset.family).includes(badge.dataset.level)) continue;
    badge.classList.add("beaten");
    badge.prepend(element("span", { role: "img", "aria-label": t("Beaten:") }, "✓"));
  }
}

markBeaten();
// The Back button can restore this page without loading it again.
addEventListener("pageshow", markBeaten);
