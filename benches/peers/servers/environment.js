// Tells a peer's own code where the mock is, and which tools there are.

import { TOOLS } from "../mock/fixtures.js";

/** @import { Setup } from "../types.js" */

/**
 * The model is under `/v1` of this address, and the tools are at `/tool`.
 * @param {Setup} setup
 */
export const mockUrl = ({ mock, script }) => `http://127.0.0.1:${mock.port}/${script}`;

/**
 * @param {Setup} setup
 * @returns {Record<string, string>}
 */
export function mockVariables(setup) {
  const url = mockUrl(setup);
  if (setup.script === "chat") return { MODEL_URL: `${url}/v1` };
  return { MODEL_URL: `${url}/v1`, TOOL_URL: `${url}/tool`, TOOLS: JSON.stringify(TOOLS) };
}
