// Follows a run of a durable agent of Mastra's: it observes the run again from its last index.
// Mastra withdraws nothing, but its last chunk holds the whole answer, which then replaces what is shown.

import { randomUUID } from "node:crypto";
import { post } from "../lib/client.js";

/** @import { Client, Post } from "../types.js" */

/**
 * @param {number} port
 * @param {Post} run
 * @returns {Client}
 */
export function mastraClient(port, { path, body }) {
  const runId = randomUUID();
  let offset = 0;
  return {
    start: () => post(port, { path, body: { ...body, runId } }),
    resume: () => post(port, { path: path.replace(/stream$/, "observe"), body: { runId, offset } }),
    read({ data }, screen) {
      if (data.index !== undefined) offset = data.index + 1;
      if (data.type === "text-delta") screen.append(data.payload.text);
      if (data.type === "finish") {
        screen.replace(data.payload.output.text ?? "");
        screen.ending = "completed";
      }
      if (data.type === "error" || data.type === "abort") screen.ending = "failed";
    },
  };
}
