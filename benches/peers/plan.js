// Which peers there are, and which loads each takes.

import { measureAgent } from "./loads/agent.js";
import { measureStreams } from "./loads/streams.js";
import { measureFanout, measureIdleSubscribers } from "./loads/subscribers.js";
import * as aegra from "./servers/aegra.js";
import * as aisdk from "./servers/aisdk.js";
import * as direct from "./servers/direct.js";
import * as nchan from "./servers/nchan.js";
import * as runwire from "./servers/runwire.js";

/**
 * @typedef {object} Peer
 * @property {"runwire" | "aisdk" | "aegra" | "nchan"} [program] What must be built or installed for it
 * @property {(setup: import("./types.js").Setup) => Promise<import("./types.js").Server>} start
 * @property {string[]} loads
 */

const STREAMS = ["idle", "first-token", "burst", "paced", "light"];
const PROTOCOL = ["first-token", "burst", "paced"];
const SUBSCRIBERS = ["idle-subscriber", "fanout"];

/** A step starts a fresh server, and runs its loads on it in this order. */
export const STEPS = [
  { name: "streams", loads: STREAMS, measure: measureStreams },
  { name: "agent", loads: ["agent"], measure: measureAgent },
  { name: "idle-subscriber", loads: ["idle-subscriber"], measure: measureIdleSubscribers },
  { name: "fanout", loads: ["fanout"], measure: measureFanout },
];

/** @type {Record<string, Peer>} */
export const PEERS = {
  runwire: { program: "runwire", start: runwire.start, loads: [...STREAMS, "agent", ...SUBSCRIBERS] },
  "runwire-openai": { program: "runwire", start: runwire.startForOpenAi, loads: PROTOCOL },
  "runwire-aisdk": { program: "runwire", start: runwire.startForAiSdk, loads: PROTOCOL },
  aisdk: { program: "aisdk", start: aisdk.start, loads: [...STREAMS, "agent"] },
  aegra: { program: "aegra", start: aegra.start, loads: [...STREAMS, "agent"] },
  "aegra-redis": { program: "aegra", start: aegra.startWithRedis, loads: [...STREAMS, "agent"] },
  nchan: { program: "nchan", start: nchan.start, loads: SUBSCRIBERS },
  direct: { start: direct.start, loads: ["first-token", "paced", "light"] },
};
