// Follows a run of the AI SDK's server. That server stores nothing, so there is nothing to resume.

import { post } from "../lib/client.js";

/** @import { Client, Post } from "../types.js" */

/**
 * @param {number} port
 * @param {Post} run
 * @returns {Client}
 */
export const aiSdkClient = (port, run) => ({
  start: () => post(port, run),
  read({ data }, screen) {
    if (data.type === "text-delta") screen.append(data.delta);
    if (data.type === "finish") screen.ending = "completed";
    if (data.type === "error") screen.ending = "failed";
  },
});
