// The console's addresses. They are fragments, so the server has one page to serve.

export const HOME = "#/";

/** @param {string} id */
export function threadUrl(id) {
  return `#/threads/${id}`;
}

/** A run's thread, with the run's timeline open. @param {string} id */
export function runUrl(id) {
  return `#/runs/${id}`;
}

/** @returns {{ threadId?: string, runId?: string }} */
export function currentRoute() {
  return { ...location.hash.match(/^#\/(threads\/(?<threadId>[\w-]+)|runs\/(?<runId>[\w-]+))$/)?.groups };
}
