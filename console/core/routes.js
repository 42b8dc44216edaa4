// The console's addresses. They are fragments, so the server has one page to serve.

export const HOME = "#/";
export const KNOWLEDGE = "#/knowledge";
export const SKILLS = "#/skills";

/** @param {string} id */
export function threadUrl(id) {
  return `#/threads/${id}`;
}

/** A run's thread, with the run's timeline open. @param {string} id */
export function runUrl(id) {
  return `#/runs/${id}`;
}

/**
 * @param {string} runId
 * @param {number} number Of the model call, from 1.
 */
export function requestUrl(runId, number) {
  return `#/runs/${runId}/requests/${number}`;
}

/** A replay beside its original. @param {string} id The replay's. */
export function replayUrl(id) {
  return `#/replays/${id}`;
}

/** @param {string} name */
export function agentUrl(name) {
  return `#/agents/${encodeURIComponent(name)}`;
}

/** @param {string} id */
export function storeUrl(id) {
  return `${KNOWLEDGE}/${id}`;
}

/** @param {string} id */
export function skillUrl(id) {
  return `${SKILLS}/${id}`;
}

/** The address, split as a URL's path and query are. */
export function currentRoute() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Puts a view's filters in its address, without opening it anew. @param {Record<string, string>} filters */
export function keepInAddress(filters) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  history.replaceState(null, "", `#${currentRoute().path}${query.size ? `?${query}` : ""}`);
}
