// Tells the AI SDK's server and Aegra's graphs where the mock is, and which tools there are.

import { TOOLS } from "../mock/fixtures.js";

/**
 * @param {import("../types.js").Setup} setup
 * @returns {Record<string, string>}
 */
export function mockVariables({ mock, withTools }) {
  const url = `http://127.0.0.1:${mock.port}`;
  if (!withTools) return { MODEL_URL: `${url}/v1` };
  return { MODEL_URL: `${url}/agent/v1`, TOOL_URL: `${url}/agent/tool`, TOOLS: JSON.stringify(TOOLS) };
}
