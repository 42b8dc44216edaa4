// Follows a background run of Agno's: it resumes from its last `event_index`.

import { post } from "../lib/client.js";

/** @import { Client } from "../types.js" */

/**
 * @param {number} port
 * @param {{ path: string, body: URLSearchParams }} run
 * @returns {Client}
 */
export function agnoClient(port, { path, body }) {
  const session = { session_id: String(body.get("session_id")) };
  let runId = "";
  let lastIndex = -1;
  return {
    start: () => post(port, { path, body: new URLSearchParams([...body, ["background", "true"]]) }),
    resume: () =>
      post(port, {
        path: `${path}/${runId}/resume`,
        body: new URLSearchParams({ ...session, last_event_index: `${lastIndex}` }),
      }),
    read({ event, data }, screen) {
      runId = data.run_id ?? runId;
      lastIndex = data.event_index ?? lastIndex;
      // Agno drops an attempt's events when it starts the next attempt, and so does this client.
      if (event === "RunStarted") screen.replace("");
      if (event === "RunContent") screen.append(data.content ?? "");
      if (event === "RunCompleted") {
        screen.replace(data.content ?? "");
        screen.ending = "completed";
      }
      if (event === "RunError" || event === "RunCancelled") screen.ending = "failed";
    },
  };
}
