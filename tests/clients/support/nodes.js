// A node, and others beside it that a test can kill while it talks to them.

import { after } from "node:test";

import { startProxy } from "./net.js";
import { startProvider } from "./provider.js";
import { startServer } from "./server.js";

export const KEY = "a-key-0123456789abcdef";

export async function setUpNodes() {
  const provider = await startProvider();
  const config = `${provider.config}
    [server]
    lease_secs = 2
    drain_secs = 1
    [agents.default]
    model = "scripted/model"
    description = "Handles refunds"
    tools = ["refund"]
    workspace = true
    ${provider.tool("refund")}
    approval = true
  `;
  const survivor = await startServer({ config, key: KEY });
  after(async () => {
    provider.stop();
    await survivor.stop();
  });

  /** Starts another node behind a proxy at `url`. After `end(signal)`, that leads to the first node. */
  async function doomedNode(t) {
    const variables = { DATABASE_URL: await survivor.databaseUrl() };
    const node = await startServer({ config, key: KEY, variables });
    const target = { url: node.url };
    const proxy = await startProxy(target);
    t.after(() => (proxy.stop(), node.stop()));
    return { url: proxy.url, end: (signal) => ((target.url = survivor.url), node.kill(signal)) };
  }

  return { provider, server: survivor, doomedNode };
}
