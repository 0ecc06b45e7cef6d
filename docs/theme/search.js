// The search takes a leading dash to mean "without this word", so "--batch" would find nothing.
document.addEventListener("input", ({ target }) => {
  const dashes = /(^|\s)--(?=\w)/g;
  if (target.name === "query" && target.value.match(dashes)) {
    target.value = target.value.replace(dashes, "$1");
  }
}, { capture: true });
