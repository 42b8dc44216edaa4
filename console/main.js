// Puts the console together, and shows what its address names.

import { fill, h } from "./shared/dom.js";
import { newThreadView } from "./chat/new-thread.js";
import { threadView } from "./chat/thread.js";
import { loadAgents } from "./core/agents.js";
import { alerts, clearError, persist, showError } from "./core/alerts.js";
import { get } from "./core/api.js";
import { setClock } from "./core/clock.js";
import { tidyDrafts } from "./core/drafts.js";
import { poll } from "./core/poll.js";
import { currentRoute } from "./core/routes.js";
import { signIn } from "./core/session.js";
import { filesView } from "./files/files.js";
import { storeView } from "./knowledge/store.js";
import { storesView } from "./knowledge/stores.js";
import { inspectorView } from "./run/inspector.js";
import { replayView } from "./run/replay.js";
import { requestView } from "./run/request.js";
import { skillView } from "./skills/skill.js";
import { skillsView } from "./skills/skills.js";
import { tenantBanner } from "./tenants/banner.js";
import { keysView } from "./tenants/keys.js";
import { tenantView } from "./tenants/tenant.js";
import { tenantsView } from "./tenants/tenants.js";
import { forgetPlaces, refuseMisclicks } from "./ui/misclicks.js";
import { markCurrent, sidebarView } from "./ui/sidebar.js";
import { accountsView } from "./views/accounts.js";
import { newAgentView } from "./views/agent-editor.js";
import { agentView } from "./views/agent.js";
import { agentsView } from "./views/agents.js";
import { inboxView } from "./views/inbox.js";
import { memoriesView } from "./views/memories.js";
import { runsView } from "./views/runs.js";
import { schedulesView } from "./views/schedules.js";
import { usageView } from "./views/usage.js";

/** @import { Run } from "./types.js" */
/** @import { Screen } from "./ui/page.js" */

/** @typedef {(signal: AbortSignal, ...names: string[]) => Screen | Promise<Screen>} Open */

/** The views beside the chat. Each gets the groups of its pattern. @type {[RegExp, Open][]} */
const VIEWS = [
  [/^\/inbox$/, inboxView],
  [/^\/threads\/([\w-]+)\/files$/, filesView],
  [/^\/runs$/, runsView],
  [/^\/runs\/([\w-]+)\/requests\/(\d+)$/, requestView],
  [/^\/replays\/([\w-]+)$/, replayView],
  [/^\/agents$/, agentsView],
  [/^\/agents\/([^/]+)$/, agentView],
  [/^\/new-agent$/, newAgentView],
  [/^\/knowledge$/, storesView],
  [/^\/knowledge\/([\w-]+)$/, storeView],
  [/^\/skills$/, skillsView],
  [/^\/skills\/([\w-]+)$/, skillView],
  [/^\/usage$/, usageView],
  [/^\/schedules$/, schedulesView],
  [/^\/memories$/, memoriesView],
  [/^\/accounts$/, accountsView],
  [/^\/tenants$/, tenantsView],
  [/^\/tenants\/([^/]+)$/, tenantView],
  [/^\/keys$/, keysView],
];
/** How often the agents and the server's time are read again. */
const REFRESH_MS = 60_000;

const main = h("main");
const panel = h("div", { class: "panel" });

/** Ends when the address changes. */
let visit = new AbortController();
/** Outlives a visit, so that opening a run leaves its thread as it is. @type {Screen & { threadId?: string, life: AbortController } | undefined} */
let shown;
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
  const { path, query } = currentRoute();
  const home = () => newThreadView(query.agent);
  try {
    const [, kind, id] = /^\/(threads|runs)\/([\w-]+)$/.exec(path) ?? [];
    /** @type {Run | undefined} */
    const run = kind === "runs" ? await persist(() => get(`runs/${id}`), signal) : undefined;
    if (run && main.contains(document.activeElement)) opener = document.activeElement;
    const threadId = run?.thread_id ?? id;
    if (!threadId) await show(viewAt(path) ?? home, signal);
    else if (threadId !== shown?.threadId) await show((life) => threadView(threadId, life), signal, threadId);
    showRun(run, signal);
  } catch (error) {
    if (signal.aborted) return;
    await show(home, signal);
    showRun(undefined, signal);
    throw error;
  }
}

/** @param {string} path @returns {Open | undefined} */
function viewAt(path) {
  for (const [pattern, open] of VIEWS) {
    const names = pattern.exec(path)?.slice(1).map(decodeURIComponent);
    if (names) return (life) => open(life, ...names);
  }
}

/**
 * @param {Open} open
 * @param {AbortSignal} signal
 * @param {string} [threadId]
 */
async function show(open, signal, threadId) {
  const life = new AbortController();
  const abandon = () => life.abort();
  signal.addEventListener("abort", abandon);
  const screen = await open(life.signal);
  signal.throwIfAborted();
  signal.removeEventListener("abort", abandon);

  shown?.life.abort();
  shown = { ...screen, threadId, life };
  const title = screen.element.querySelector(".bar h1")?.textContent;
  document.title = title ? `${title} · Runwire` : "Runwire";
  markCurrent(threadId);
  fill(main, screen.element);
}

/**
 * @param {Run | undefined} run
 * @param {AbortSignal} signal
 */
function showRun(run, signal) {
  const inspector = run && inspectorView(run, signal);
  fill(panel, inspector);
  forgetPlaces();
  if (inspector) inspector.focus();
  else if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  else shown?.focus?.();
}

async function start() {
  document.body.append(alerts);
  await persist(signIn);
  tidyDrafts();
  refuseMisclicks(main);
  const skip = h("button", { class: "button skip", onclick: () => shown?.focus?.() }, "Skip to the content");
  alerts.before(skip, tenantBanner(), sidebarView(), main, panel);
  await persist(loadAgents);
  poll(async () => Promise.all([loadAgents(), setClock((await get("me")).time)]), undefined, REFRESH_MS);
  addEventListener("hashchange", navigate);
  await navigate();
}

start();
