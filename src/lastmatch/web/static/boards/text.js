// A position with no picture but its notation.
import { element } from "../site/dom.js";

export const draw = (board) => element("p", { class: "notation" }, board.text);
