// What the tests of the AI SDK and of AG-UI share: a server with tools of each kind, and views of its state.

import { createSign, generateKeyPairSync } from "node:crypto";
import { EventEmitter, once } from "node:events";
import http from "node:http";
import { after, before } from "node:test";

import { listen, startProxy } from "./net.js";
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

async function startIdentity(allow) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const keys = [{ ...publicKey.export({ format: "jwk" }), kid: "one", alg: "RS256" }];
  const server = http.createServer((_, response) => response.end(JSON.stringify({ keys })));
  const url = await listen(server);
  const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  return {
    config: `
      [auth.jwt]
      jwks_url = "${url}"
      issuer = "tests"
      audience = "runwire"
      allow = ${JSON.stringify(allow)}
    `,
    headersOf(sub) {
      const claims = { sub, iss: "tests", aud: "runwire", exp: Math.floor(Date.now() / 1000) + 3600 };
      const signed = `${encode({ alg: "RS256", kid: "one" })}.${encode(claims)}`;
      const signature = createSign("RSA-SHA256").update(signed).sign(privateKey, "base64url");
      return { Authorization: `Bearer ${signed}.${signature}` };
    },
    stop: () => server.close().closeAllConnections(),
  };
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
