// Follows a run of Runwire's: it resumes with `Last-Event-ID`, and honours `llm_retry`.

import { post, request } from "../lib/client.js";

/** @import { Client, Post } from "../types.js" */

/**
 * @param {number} port
 * @param {Post} run
 * @returns {Client}
 */
export function runwireClient(port, run) {
  let runId = "";
  let lastId = "0";
  return {
    start: () => post(port, run),
    resume: () => request(port, `/v1/runs/${runId}/events`, undefined, { "last-event-id": lastId }),
    read({ id, data }, screen) {
      lastId = id ?? lastId;
      runId = data.run_id;
      if (data.kind === "llm_stream_chunk") screen.append(data.content_chunk);
      // A run of this load has text in only one model call, so that call's deltas are all that is shown.
      if (data.kind === "llm_retry") screen.replace("");
      if (data.kind === "execution_complete")
        screen.ending = data.status === "completed" ? "completed" : "failed";
    },
  };
}
