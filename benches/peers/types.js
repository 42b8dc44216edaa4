// What the loads and the servers expect of each other.

/**
 * @typedef {object} Setup
 * @property {string} program The peer's binary, or the folder that it is installed in
 * @property {string} dir A scratch folder
 * @property {import("./lib/processes.js").Listener} mock
 * @property {"chat" | "agent" | "crash"} script What the mock plays. In a chat, the agent has no tools
 * @property {() => void} onIdle Says that the step will now mostly wait, so that the next one may start
 */

/** @typedef {{ path: string, body: object }} Post A body is sent as JSON, unless it is a `URLSearchParams` */
/** @typedef {{ role: "user" | "assistant", content: string }} Message */

/**
 * @typedef {object} Channel
 * @property {string} path Where to subscribe
 * @property {(events: number, gapMs: number) => Promise<unknown>} publish Each event holds one stamp
 */

/** @typedef {import("node:http").IncomingMessage} Stream */
/** @typedef {import("./clients/screen.js").Screen} Screen */

/**
 * Follows one run through a crash, in a peer's own protocol.
 * @typedef {object} Client
 * @property {() => Promise<Stream>} start
 * @property {() => Promise<Stream>} [resume] Missing if the peer has no way to pick a stream up again
 * @property {(frame: import("./lib/client.js").Frame, screen: Screen) => void} read
 * @property {(screen: Screen) => Promise<void>} [afterStream] Asks how the run stands, once a stream has closed
 */

/**
 * A running peer. It has the functions that its loads need.
 * @typedef {object} Server
 * @property {number} port
 * @property {number} startMs From its launch until it was ready
 * @property {() => Promise<unknown>} [killAndRestart]
 * @property {{ server: number, postgres?: number, redis?: number }} pids Whose CPU counts
 * @property {number} [settleMs] How long it may go on working after an answer, if that is over a second
 * @property {(prompt: string) => Post} [newRun] The one request that makes a thread and streams a run on it
 * @property {(history: Message[], prompt: string) => Promise<Post>} [nextRun] A run on a thread with this history
 * @property {(prompt: string) => Client} [newClient] For a run on a new thread
 * @property {() => Promise<Channel>} [openChannel]
 */

/** @typedef {{ load: string } & Record<string, string | number>} Result */

/** @typedef {(server: Server, setup: Setup, loads: string[]) => AsyncGenerator<Result>} Measure */

export {};
