// Follows a run of the AI SDK's `WorkflowAgent`: it resumes with the count of its chunks as `startIndex`.

import { callJson, post, request } from "../lib/client.js";

/** @import { Client, Post } from "../types.js" */

/**
 * @param {number} port
 * @param {Post} run
 * @returns {Client}
 */
export function workflowClient(port, run) {
  let runId = "";
  let chunks = 0;
  let finished = false;
  return {
    async start() {
      const stream = await post(port, run);
      runId = String(stream.headers["x-workflow-run-id"]);
      return stream;
    },
    resume: () => request(port, `${run.path}/${runId}/stream?startIndex=${chunks}`),
    read({ data }, screen) {
      chunks++;
      // The answer is the run's only text, so text that starts again is a repeated call of the model.
      if (data.type === "text-start") screen.replace("");
      if (data.type === "text-delta") screen.append(data.delta);
      if (data.type === "finish") finished = true;
    },
    // The stream of a run that fails also ends with `finish`.
    async afterStream(screen) {
      const { status } = await callJson(port, `${run.path}/${runId}`);
      if (status === "completed" && finished) screen.ending = "completed";
      if (status === "failed" || status === "cancelled") screen.ending = "failed";
    },
  };
}
