// What the tests of the AI SDK and of AG-UI share: a server with tools of each kind, and views of its state.

import { EventEmitter, once } from "node:events";
import { after, before } from "node:test";

import { startIdentity } from "./identity.js";
import { startProxy } from "./net.js";
import { startProvider } from "./provider.js";
import { startServer } from "./server.js";

const AGENT = `
  [server]
  lease_secs = 2
  drain_secs = 2

  [tools.locate]
  client = true
  parameters = { type = "object", properties = { exact = { type = "boolean" } } }

  [agents.default]
  model = "scripted/model"
  instructions = "Be brief."
  tools = ["weather", "erase", "locate"]
`;

/**
 * Runs a server for the tests of one file. `weather` is a server's tool, `erase` needs an approval, and
 * `locate` is the client's. With `allow`, end users sign in with `headersOf(user)`.
 * `more` goes on with the agent's table.
 */
export function useServer({ allow, more = "" } = {}) {
  const stage = {
    /** The chat's threads, the current one first, each as its messages. */
    async threads(chat) {
      const { data } = await stage.server.api("GET", `/v1/threads?metadata.chat_id=${chat}`);
      const read = ({ id }) => stage.server.api("GET", `/v1/threads/${id}/messages`);
      const pages = await Promise.all(data.map(read));
      return pages.map((page) => page.data.map(({ role, content }) => `${role}: ${content}`));
    },
    /** `protocol` is `ai-sdk` or `ag-ui`. */
    history: (protocol, chat) => stage.server.api("GET", `/v1/agents/default/${protocol}/${chat}/messages`),
    /** Newest first. */
    runs: async (chat) => (await stage.server.api("GET", `/v1/runs?metadata.chat_id=${chat}`)).data,
    latestRun: async (chat) => (await stage.runs(chat))[0],
    cancel: async (chat) => stage.server.api("POST", `/v1/runs/${(await stage.latestRun(chat)).id}/cancel`),
    settled: async (chat) => stage.server.api("GET", `/v1/runs/${(await stage.latestRun(chat)).id}?wait=60`),

    /** Answers the next model call with `text`, waits for `sending`, and returns what the model saw. */
    async answer(sending, text) {
      const call = await stage.provider.next();
      call.text(text).finish();
      await sending;
      return call.body.messages.map(({ role, content }) => `${role}: ${content ?? ""}`);
    },
  };

  let identity;
  before(async () => {
    const provider = (stage.provider = await startProvider());
    identity = allow && (await startIdentity(allow));
    const tools = `${provider.tool("weather")}${provider.tool("erase")}approval = true`;
    const config = [provider.config, tools, AGENT, more, identity?.config].join("\n");
    stage.server = await startServer({ config, key: allow && "an-admin-key-that-is-long-enough" });
    stage.proxy = await startProxy(stage.server);
    stage.headersOf = identity?.headersOf;
  });
  after(async () => {
    stage.proxy.stop();
    await stage.server.stop();
    stage.provider.stop();
    identity?.stop();
  });
  return stage;
}

/** Lets a test wait for a client's state. The client calls `changed()`. */
export function watcher() {
  const changes = new EventEmitter();
  return {
    changed: () => void changes.emit("change"),
    async until(holds) {
      const signal = AbortSignal.timeout(60_000);
      while (!holds()) await once(changes, "change", { signal });
    },
  };
}

/** Without the fields that are `undefined`. */
export const asJson = (value) => JSON.parse(JSON.stringify(value));
