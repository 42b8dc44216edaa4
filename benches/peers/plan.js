// Which peers there are, and which loads each takes.

import { measureAgent } from "./loads/agent.js";
import { measureCrash } from "./loads/crash.js";
import { measureStreams } from "./loads/streams.js";
import { measureFanout, measureIdleSubscribers } from "./loads/subscribers.js";
import * as aegra from "./servers/aegra.js";
import * as agno from "./servers/agno.js";
import * as aisdk from "./servers/aisdk.js";
import * as direct from "./servers/direct.js";
import * as langgraph from "./servers/langgraph.js";
import * as mastra from "./servers/mastra.js";
import * as nchan from "./servers/nchan.js";
import * as runwire from "./servers/runwire.js";
import * as workflow from "./servers/workflow.js";

/** @import { Measure, Server, Setup } from "./types.js" */

/**
 * @typedef {object} Peer
 * @property {"runwire" | "baseline" | "aisdk" | "workflow" | "aegra" | "langgraph" | "mastra" | "agno" | "nchan"} [program]
 *   What must be built or installed for it
 * @property {(setup: Setup) => Promise<Server>} start
 * @property {string[]} loads
 */

const STREAMS = ["idle", "first-token", "burst", "paced", "light", "short"];
const RUNS = [...STREAMS, "agent"];
const PROTOCOL = ["first-token", "burst", "paced"];
const SUBSCRIBERS = ["idle-subscriber", "fanout"];

/**
 * A step starts a fresh server, and runs its loads on it in this order.
 * @type {{ name: string, script: Setup["script"], loads: string[], measure: Measure }[]}
 */
export const STEPS = [
  { name: "streams", script: "chat", loads: STREAMS, measure: measureStreams },
  { name: "agent", script: "agent", loads: ["agent"], measure: measureAgent },
  { name: "idle-subscriber", script: "chat", loads: ["idle-subscriber"], measure: measureIdleSubscribers },
  { name: "fanout", script: "chat", loads: ["fanout"], measure: measureFanout },
  { name: "crash", script: "crash", loads: ["crash"], measure: measureCrash },
];

/**
 * The servers that recover within seconds crash alone. Those with long leases wait side by side, in an order that
 * keeps their recoveries apart.
 */
export const CRASH_ORDER = [
  "runwire",
  "aisdk-durable",
  "langgraph",
  "mastra-durable",
  "agno-durable",
  "aegra-redis",
];
export const LONG_LEASES = ["mastra-durable", "agno-durable", "aegra-redis"];

/** @type {Record<string, Peer>} */
export const PEERS = {
  runwire: { program: "runwire", start: runwire.start, loads: [...RUNS, ...SUBSCRIBERS, "crash"] },
  "runwire-baseline": { program: "baseline", start: runwire.start, loads: PROTOCOL },
  "runwire-openai": { program: "runwire", start: runwire.startForOpenAi, loads: PROTOCOL },
  "runwire-aisdk": { program: "runwire", start: runwire.startForAiSdk, loads: PROTOCOL },
  aisdk: { program: "aisdk", start: aisdk.start, loads: RUNS },
  "aisdk-durable": { program: "workflow", start: workflow.start, loads: ["crash"] },
  aegra: { program: "aegra", start: aegra.start, loads: RUNS },
  "aegra-redis": { program: "aegra", start: aegra.startWithRedis, loads: [...RUNS, "crash"] },
  langgraph: { program: "langgraph", start: langgraph.start, loads: [...RUNS, "crash"] },
  mastra: { program: "mastra", start: mastra.start, loads: RUNS },
  "mastra-durable": { program: "mastra", start: mastra.startDurable, loads: ["crash"] },
  agno: { program: "agno", start: agno.start, loads: RUNS },
  "agno-durable": { program: "agno", start: agno.startDurable, loads: ["crash"] },
  nchan: { program: "nchan", start: nchan.start, loads: SUBSCRIBERS },
  direct: { start: direct.start, loads: ["first-token", "paced", "light"] },
};
