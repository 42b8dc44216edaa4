// What the loads and the servers expect of each other.

/**
 * @typedef {object} Setup
 * @property {string} program The peer's binary, or the folder that it is installed in
 * @property {string} dir A scratch folder
 * @property {import("./lib/processes.js").Listener} mock
 * @property {boolean} withTools Whether to serve the agent that has tools, or one that only streams
 */

/** @typedef {{ path: string, body: object }} Post */
/** @typedef {{ role: "user" | "assistant", content: string }} Message */

/**
 * @typedef {object} Channel
 * @property {string} path Where to subscribe
 * @property {(events: number, gapMs: number) => Promise<unknown>} publish Each event holds one stamp
 */

/**
 * A running peer. It has the functions that its loads need.
 * @typedef {object} Server
 * @property {number} port
 * @property {number} startMs From its launch until it was ready
 * @property {{ server: number, postgres?: number, redis?: number }} pids Whose CPU counts
 * @property {(prompt: string) => Promise<Post>} [newRun] The request that streams a run on a new thread
 * @property {(history: Message[], prompt: string) => Promise<Post>} [nextRun] The same, on a thread with this history
 * @property {() => Promise<Channel>} [openChannel]
 */

/** @typedef {{ load: string } & Record<string, string | number>} Result */

/** @typedef {(server: Server, setup: Setup, loads: string[]) => AsyncGenerator<Result>} Measure */

export {};
