// What every page needs. A game lives in its history entry, so these links must not open a new one.
import "./double_tap.js";

for (const choice of document.querySelectorAll("[data-language]")) {
  choice.addEventListener("click", (event) => {
    event.preventDefault();
    const address = new URL(location.href);
    address.searchParams.set("lang", choice.dataset.language);
    history.replaceState(history.state, "", address);
    location.reload();
  });
}

document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
