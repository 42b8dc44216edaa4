// Where a browser arrives after a consent. It confirms the sign-in with the key that the console has, or asks for one.

import { brand, h, setText } from "../shared/dom.js";
import { send } from "../core/api.js";
import { hasCode, messageOf } from "../core/errors.js";
import { signIn } from "../core/session.js";

const NOT_YOURS = "This sign-in was begun by someone else, so your account was not connected.";

const query = new URLSearchParams(location.search);
const credential = query.get("credential");
const confirmation = query.get("confirmation");
const outcome = h("p", { class: "callout", role: "status" }, "Connecting your account…");
document.body.append(h("main", {}, brand("./"), outcome));

try {
  if (!credential || !confirmation) throw new Error("No sign-in is under way. Open its link again.");
  await signIn();
  await send("POST", `credentials/${encodeURIComponent(credential)}/confirm`, { confirmation });
  history.replaceState(null, "", location.pathname);
  setText(outcome, `Your account at ${credential} is connected. You can close this page.`);
} catch (error) {
  outcome.classList.add("failed");
  setText(outcome, hasCode(error, "forbidden") ? NOT_YOURS : messageOf(error));
}
