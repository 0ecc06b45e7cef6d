// What every page needs. A game lives in its history entry, so these links must not open a new one.
import "./double_tap.js";

const choices = [...document.querySelectorAll("[data-language]")];

function setLanguageInAddress(language) {
  const address = new URL(location.href);
  if (language) address.searchParams.set("lang", language);
  else address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}

const chosenLanguage = () => choices.map((choice) => choice.dataset.language).find((code) => document.cookie.split("; ").includes(`lang=${code}`));

for (const choice of choices) {
  choice.addEventListener("click", (event) => {
    event.preventDefault();
    setLanguageInAddress(choice.dataset.language);
    location.reload();
  });
}

// Once the cookie has the language, the address must let go of it, or Back would choose it again.
if (chosenLanguage() && new URLSearchParams(location.search).has("lang")) setLanguageInAddress(null);

// Back may bring a page from before a switch out of a cache.
addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (cameBack && ![undefined, document.documentElement.lang].includes(chosenLanguage())) location.reload();
});

document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
