// Choosing a name, signing in and out, and deleting the account.
import { get, post, request } from "../site/api.js";
import { byId, reporting } from "../site/dom.js";
import { t } from "../site/i18n.js";
import { SIGNED_OUT, acting, asPlayer } from "./player.js";

const leave = () => location.assign("/online");

function onSubmit(form, report, action) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    report(form.querySelector("[role=alert]"), () => action(Object.fromEntries(new FormData(form))));
  });
}

function onRemove(control, path) {
  control?.addEventListener("click", () => {
    const { warning } = control.dataset;
    if (!warning || confirm(warning)) acting(byId("problem"), () => request("DELETE", path).then(leave));
  });
}

/** The server is asked, since another tab may have played after this page was made. */
async function isGuestWithGames() {
  try {
    const { id, guest } = await get("/api/v1/account");
    return guest && (await get(`/api/v1/players/${id}/matches`)).matches.length > 0;
  } catch (error) {
    if (error.status !== SIGNED_OUT) throw error;
    return false;
  }
}

async function signIn(fields) {
  const warning = t("Your rating and games as a guest do not move to the account, and will be out of reach. Sign in?");
  if (await isGuestWithGames() && !confirm(warning)) return;
  await post("/api/v1/session", fields);
  leave();
}

onSubmit(byId("account"), acting, (fields) => asPlayer(() => request("PUT", "/api/v1/account", fields)).then(leave));
onSubmit(byId("sign-in"), reporting, signIn);
onRemove(byId("sign-out"), "/api/v1/session");
onRemove(byId("delete"), "/api/v1/account");
