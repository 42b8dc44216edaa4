// What Aegra and LangGraph's server share: the graphs, and the API that runs them.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { langGraphClient } from "../clients/langgraph.js";
import { callJson } from "../lib/client.js";

/** @import { Server, Setup } from "../types.js" */

export const GRAPHS = { agent: "./graph.py:graph" };

export const NO_TRACING = {
  DO_NOT_TRACK: "1",
  LANGCHAIN_TRACING_V2: "false",
  LANGSMITH_TRACING: "false",
  LOG_LEVEL: "WARNING",
  OTEL_SDK_DISABLED: "true",
};

/** @param {Setup} setup */
export function copyGraph({ dir, script }) {
  fs.copyFileSync(
    `${import.meta.dirname}/graphs/${script === "chat" ? "chat" : "agent"}.py`,
    `${dir}/graph.py`,
  );
}

/**
 * The run makes its thread if need be, which saves the client a request.
 * @param {string} threadId
 * @param {string} content
 */
const runOn = (threadId, content) => ({
  path: `/threads/${threadId}/runs/stream`,
  body: {
    assistant_id: "agent",
    input: { messages: [{ role: "user", content }] },
    stream_mode: ["messages-tuple"],
    on_disconnect: "continue",
    if_not_exists: "create",
  },
});

/**
 * @param {number} port
 * @returns {Pick<Server, "newRun" | "nextRun" | "newClient">}
 */
export const graphApi = (port) => ({
  newRun: (prompt) => runOn(randomUUID(), prompt),
  async nextRun(messages, prompt) {
    const thread = await callJson(port, "/threads", { metadata: { graph_id: "agent" } });
    await callJson(port, `/threads/${thread.thread_id}/state`, { values: { messages }, as_node: "chat" });
    return runOn(thread.thread_id, prompt);
  },
  newClient: (prompt) => langGraphClient(port, runOn(randomUUID(), prompt)),
});
