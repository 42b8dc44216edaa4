// Puts the console together, and shows what its address names.

import { fill, h } from "../shared/dom.js";
import { alerts, clearError, persist, showError } from "./alerts.js";
import { get } from "./api.js";
import { inspectorView } from "./inspector.js";
import { newThreadView } from "./new-thread.js";
import { currentRoute } from "./routes.js";
import { refreshThreads, selectThread, sidebar } from "./sidebar.js";
import { threadView } from "./thread.js";

/** @import { Agent, Run } from "./types.js" */

const main = h("main");
const panel = h("div", { class: "panel" });

/** @type {Agent[]} */
let agents = [];
/** Ends when the address changes. */
let visit = new AbortController();
/** Outlives a visit, so that opening a run leaves its thread as it is. @type {{ threadId?: string, life: AbortController, focus: () => unknown } | undefined} */
let chat;
/** Where the focus goes back to when the run's panel closes. @type {Element | null} */
let opener = null;

// Handlers do not catch: whatever fails is shown here. An abort only means that the reader moved on.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") showError(event.reason);
});

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  clearError();
  const { runId, threadId } = currentRoute();
  try {
    /** @type {Run | undefined} */
    const run = runId && (await persist(() => get(`runs/${runId}`), signal));
    if (run && main.contains(document.activeElement)) opener = document.activeElement;
    await showChat(run?.thread_id ?? threadId, signal);
    showRun(run, signal);
  } catch (error) {
    if (signal.aborted) return;
    await showChat(undefined, signal);
    showRun(undefined, signal);
    throw error;
  }
}

/**
 * @param {string | undefined} threadId
 * @param {AbortSignal} signal
 */
async function showChat(threadId, signal) {
  if (chat && chat.threadId === threadId) return;
  const life = new AbortController();
  const abandon = () => life.abort();
  signal.addEventListener("abort", abandon);
  const view = threadId ? await threadView(threadId, agents, life.signal) : newThreadView(agents);
  signal.removeEventListener("abort", abandon);

  chat?.life.abort();
  chat = { threadId, life, focus: view.focus };
  document.title = view.title ? `${view.title} · Runwire` : "Runwire";
  selectThread(threadId);
  fill(main, view.element);
}

/**
 * @param {Run | undefined} run
 * @param {AbortSignal} signal
 */
function showRun(run, signal) {
  const inspector = run && inspectorView(run, signal);
  fill(panel, inspector);
  if (inspector) inspector.focus();
  else if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  else chat?.focus();
}

const skip = h(
  "button",
  { class: "button skip", onclick: () => main.querySelector("textarea")?.focus() },
  "Skip to the message box",
);
document.body.append(skip, sidebar, main, panel, alerts);

persist(() => get("agents")).then((page) => {
  agents = page.data;
  addEventListener("hashchange", navigate);
  addEventListener("focus", refreshThreads);
  return Promise.all([navigate(), refreshThreads()]);
});
