// A first conversation, as commands to paste into one shell in order.

import { h } from "../shared/dom.js";
import { KEY_VARIABLE } from "./command.js";
import { commandsView, serverUrl } from "./operation.js";
import { prose } from "./schema.js";

/** @import { Chapter } from "./main.js" */

/**
 * @param {string} path
 * @param {string[]} more Further arguments.
 */
function curl(path, ...more) {
  const words = [`curl -sS "${serverUrl()}/v1/${path}"`, `-H "Authorization: Bearer $${KEY_VARIABLE}"`];
  return [...words, ...more].join(" \\\n  ");
}

const STEPS = [
  {
    name: "Make a thread",
    text: "A thread holds one conversation.",
    commands: `THREAD_ID=$(${curl("threads", "-X POST")} | jq -r .id)`,
    operation: "create_thread",
  },
  {
    name: "Stream an answer",
    text: "Each message starts a run, whose steps come as Server-Sent Events.",
    commands: curl("threads/$THREAD_ID/runs", `-N -d '{"input": "Hello"}'`),
    operation: "create_thread_run",
  },
  {
    name: "Or wait for it",
    text: "A run in the background needs no open connection. `wait` answers once it has ended or paused.",
    commands: [
      `RUN_ID=$(${curl("threads/$THREAD_ID/runs", `-d '{"input": "Go on", "background": true}'`)} | jq -r .id)`,
      `${curl("runs/$RUN_ID?wait=60")} | jq '{status, output, pending_actions}'`,
    ].join("\n"),
    operation: "get_run",
  },
  {
    name: "If it has paused, answer",
    text: "A tool that needs approval pauses the run. This approves each call in its `pending_actions`.",
    commands: [
      curl("runs/$RUN_ID"),
      "jq '{actions: .pending_actions | map({tool_call_id, approved: true})}'",
      curl("runs/$RUN_ID/actions", "-d @-"),
    ].join(" |\n"),
    operation: "answer_actions",
  },
];

/** @returns {Chapter} */
export function quickStartChapter() {
  const entries = STEPS.map(({ name, text, commands, operation }, index) => ({
    name,
    article: h(
      "article",
      { id: `start-${index + 1}`, class: "step" },
      h("h3", {}, `${index + 1}. ${name}`),
      ...prose(text),
      ...commandsView(h("a", { href: `#${operation}` }, "All about this request"), commands),
    ),
  }));
  const intro = prose(
    `Paste these into one shell that has \`curl\` and \`jq\`. If the server has a key, put it in \`${KEY_VARIABLE}\` first.`,
  );
  return { title: "Quick start", intro, entries };
}
