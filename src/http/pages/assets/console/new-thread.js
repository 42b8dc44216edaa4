// The first screen: a message here starts a thread.

import { h } from "../shared/dom.js";
import { send } from "./api.js";
import { composerView, startRun } from "./composer.js";
import { threadUrl } from "./routes.js";
import { menuButton, refreshThreads } from "./sidebar.js";
import { titleFrom } from "./titles.js";

/** @import { Agent } from "./types.js" */

/** @param {Agent[]} agents */
export function newThreadView(agents) {
  const composer = composerView(agents, {
    async submit(submission) {
      // One request makes both the thread and the run, so a refused message leaves no empty thread.
      const run = await startRun("runs", submission);
      // Without a title it goes by its first message anyway, so a failure here costs nothing.
      await send("PATCH", `threads/${run.thread_id}`, { title: titleFrom(submission.input) }).catch(() => {});
      location.hash = threadUrl(run.thread_id);
      refreshThreads();
    },
  });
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
    h("p", { class: "muted" }, "Pick an agent, send it a message, and watch each step of its run."),
    composer.element,
    agents.every((agent) => agent.model === "echo") && echoHint,
  );
  const element = h("div", { class: "chat" }, h("header", { class: "bar bare" }, menuButton()), welcome);
  return { element, title: "", focus: composer.focus };
}
