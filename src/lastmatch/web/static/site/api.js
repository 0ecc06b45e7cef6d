// Talking to the server.
import { byId, element, fill, pause } from "./dom.js";
import { t } from "./i18n.js";

const NO_CONTENT = 204;
const BUSY = [429, 503];
const PATIENCE_MS = 30_000;
const SPREAD_MS = 1000;

let waiting = 0;

/** A refusal whose message is fit to show. Its status is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(message, status, answer = {}, waitMs = Infinity) {
    super(message);
    Object.assign(this, { status, answer, waitMs });
  }
}

async function send(method, path, body, read) {
  const payload = body === undefined ? {} : { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { method, cache: "no-store", ...payload });
    // A proxy's refusal is not JSON. An answer that cannot be read has been cut short.
    const answer = response.ok && response.status !== NO_CONTENT ? await read(response) : await response.json().catch(() => ({}));
    return { response, answer };
  } catch {
    throw new ApiError(t("The server cannot be reached. Check that it is running, and try again."), 0);
  }
}

/** How long a busy server asks us to wait. It is for ever if the server does not say. */
function askedWaitMs({ status, headers }) {
  const seconds = BUSY.includes(status) ? parseInt(headers.get("Retry-After"), 10) : NaN;
  return Number.isNaN(seconds) ? Infinity : 1000 * Math.max(1, seconds);
}

function countWaiting(change) {
  waiting += change;
  fill(byId("server-busy"), waiting > 0 && element("p", { class: "notice" }, t("The server is busy. Waiting for our turn…")));
}

/** The server's answer. While the server is busy and says when to come back, the request is sent again. */
export async function request(method, path, body, read = (response) => response.json()) {
  let { response, answer } = await send(method, path, body, read);
  let patienceMs = PATIENCE_MS;
  // A game must not begin long after it was asked for, so a full server is not waited for unseen.
  if (!answer?.full && askedWaitMs(response) <= patienceMs) {
    countWaiting(1);
    try {
      while (!answer?.full && askedWaitMs(response) <= patienceMs) {
        // The extra keeps a whole class from coming back in the same instant.
        const waitMs = askedWaitMs(response) + Math.random() * SPREAD_MS;
        patienceMs -= waitMs;
        await pause(waitMs);
        ({ response, answer } = await send(method, path, body, read));
      }
    } finally {
      countWaiting(-1);
    }
  }
  if (!response.ok) throw new ApiError(answer.error ?? t("The server could not answer."), response.status, answer, askedWaitMs(response));
  return answer;
}

const isGiven = (value) => value != null && value !== false && value !== "";

/** A path with a query, leaving out what is empty or false. */
export function link(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => isGiven(value));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** This page's address with these parameters changed. One that is empty or false is taken out. */
export function addressWith(parameters) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (isGiven(value)) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address;
}

export const get = (path, parameters) => request("GET", link(path, parameters));
export const getFile = (address) => request("GET", address, undefined, (response) => response.blob());
export const post = (path, body) => request("POST", path, body);

export const isOn = (value) => ["1", "true", "on", "yes"].includes(value?.toLowerCase());

/** The game that this page's address names. `rules` is the text of a game that has no name, and `parameters` their values. */
export function gameInAddress(fallback) {
  const query = new URLSearchParams(location.search);
  const [rules, parameters] = ["rules", "parameters"].map((name) => query.get(name) ?? undefined);
  return { game: query.get("game") || fallback, misere: isOn(query.get("misere")), rules, parameters };
}
