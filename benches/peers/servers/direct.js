// No server: the client reads from the mock, which shows the delay that the harness itself adds.

/**
 * @param {import("../types.js").Setup} setup
 * @returns {Promise<import("../types.js").Server>}
 */
export const start = async ({ mock }) => ({
  port: mock.port,
  startMs: mock.startMs,
  pids: { server: mock.pid },
  newRun: (prompt) => ({ path: "/chat/v1/chat/completions", body: { prompt } }),
});
