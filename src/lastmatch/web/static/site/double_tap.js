// A press changes the page under the finger, and the second half of a double tap must not press what has come.
// The same control may be pressed twice, unless it is a main button or has `data-once`.
// Inside `data-repeats` nothing is held back: that is for controls that are drawn afresh at each press.

const DOUBLE_TAP_MS = 350;
const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });

let pressed = null;
let byMouse = true;
let taps = 0;

const controlOf = (node) => node?.closest("a, button, label, summary") ?? node;

function mayFollow(control) {
  if (control?.closest("[data-repeats]")) return true;
  return control === pressed && !control.matches(".primary, [data-once]");
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Not every phone counts taps. So the spot is covered for a moment, as soon as something else lies there. */
function guardSpot({ clientX: x, clientY: y }) {
  const tap = ++taps;
  const watch = () => {
    if (tap !== taps) return;
    if (mayFollow(controlOf(document.elementFromPoint(x, y)))) return requestAnimationFrame(watch);
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    document.body.append(shield);
  };
  shield.remove();
  requestAnimationFrame(watch);
  setTimeout(() => {
    if (tap !== taps) return;
    taps += 1;
    shield.remove();
  }, DOUBLE_TAP_MS);
}

addEventListener("pointerdown", ({ pointerType }) => { byMouse = pointerType === "mouse"; }, { capture: true });

addEventListener("click", (event) => {
  const control = controlOf(event.target);
  if (control === shield || (byMouse && event.detail > 1 && !mayFollow(control))) return swallow(event);
  pressed = control;
  if (!byMouse && event.detail > 0) guardSpot(event);
}, { capture: true });

// The focus stays where the first tap has put it.
shield.addEventListener("mousedown", swallow);

// Enter, held down, would press each button that takes the focus.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button")) swallow(event);
}, { capture: true });
