// Where a browser arrives after a consent. It confirms the sign-in with the key that the console has, or asks for one.

import { brand, h, setText } from "../shared/dom.js";
import { send } from "../core/api.js";
import { messageOf } from "../core/errors.js";
import { signIn } from "../core/session.js";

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
  setText(outcome, messageOf(error));
}
