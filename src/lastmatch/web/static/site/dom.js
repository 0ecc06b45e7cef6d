// Building elements. Strings always become text, never markup.
import { t } from "./i18n.js";

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

/** An element. Attributes named `on…` are listeners; false and null are left out. */
export const element = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) => element("button", { type: "button", onclick, ...attributes }, label);

export const fill = (node, ...children) => node.replaceChildren(...present(children));

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Have a screen reader say this. */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  while (log.children.length > 5) log.firstChild.remove();
}

/** Scroll as little as will show all of these. If they do not fit together, the earlier ones win. */
export function bringIntoView(...nodes) {
  for (const node of present(nodes).reverse()) node.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const BAD_INPUT = 422;

/** Whether the same request may do better later: the network or the server failed, or was busy. */
export const mayPass = ({ status }) => status === 0 || status === 429 || status >= 500;

/** Show an `ApiError` in `container` (which should have role="alert"), with a button for `retry` if there is one. */
export function showProblem(container, error, retry = null) {
  fill(container, element("p", { class: "notice bad" }, error.message), retry && button(t("Try again"), () => retry()));
  bringIntoView(container);
}

/**
 * Run an action; if it fails, show the cause in `container`. A failure that may pass gets a button that runs it again.
 * A given `retry` is run instead, and is offered for any cause but bad input, which would only fail again.
 */
export async function reporting(container, action, retry = null) {
  fill(container);
  try {
    return await action();
  } catch (error) {
    if (!("status" in error)) throw error;
    const again = retry ?? (mayPass(error) && (() => reporting(container, action)));
    showProblem(container, error, error.status !== BAD_INPUT && again);
  }
}

/** What `action` gives in the end. After a failure that may pass it waits for "Try again", so its caller loses nothing. */
export async function persisting(container, action) {
  for (;;) {
    try {
      return await action();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await new Promise((again) => showProblem(container, error, again));
      fill(container);
    }
  }
}
