// The first screen: a message here starts a thread.

import { h } from "../shared/dom.js";
import { agents } from "../core/agents.js";
import { threadUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { menuButton } from "../ui/page.js";
import { refreshThreads } from "../ui/sidebar.js";
import { composerView, startRun } from "../composer/composer.js";

/** @param {string} [agent] */
export function newThreadView(agent) {
  /** Once the first message has made it, those that were waiting go there too. @type {string | undefined} */
  let threadId;
  const composer = composerView(
    { agent },
    {
      async submit(submission) {
        if (threadId) return void (await startRun(`threads/${threadId}/runs`, submission));
        // One request makes both the thread and the run, so a refused message leaves no empty thread.
        threadId = (await startRun("runs", submission)).thread_id;
        composer.moveTo(threadId);
        location.hash = threadUrl(threadId);
        refreshThreads();
      },
    },
  );
  const echoHint = h(
    "p",
    { class: "muted hint" },
    "The echo model only repeats what you write. Set ",
    h("code", {}, "RUNWIRE_MODEL"),
    " to use a real one.",
  );
  const welcome = h(
    "div",
    { class: "welcome column" },
    h("h1", {}, "Start a thread"),
    h(
      "p",
      { class: "muted" },
      me.end_user ? "How can we help?" : "Pick an agent, send it a message, and watch each step of its run.",
    ),
    composer.element,
    me.admin && agents.every((agent) => agent.model === "echo") && echoHint,
  );
  const element = h("div", { class: "screen" }, h("header", { class: "bar bare" }, menuButton()), welcome);
  return { element, focus: composer.focus };
}
