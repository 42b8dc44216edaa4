// A chat's history against the clients' own, for an answer in each vendor's protocol.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";

import { asJson } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";
import { SDKS, openChat } from "./support/ai-sdk.js";
import { listen } from "./support/net.js";
import { ROOT, startServer } from "./support/server.js";

/** The server keeps a call's arguments, but not the model's white space in them. */
const withParsedArguments = (messages) =>
  JSON.parse(JSON.stringify(messages), (key, value) => (key === "arguments" ? JSON.parse(value) : value));

for (const protocol of ["anthropic", "gemini", "openai-chat", "openai-responses"]) {
  test(protocol, async (t) => {
    const answer = await readFile(path.join(ROOT, `src/provider/tests/fixtures/${protocol}.sse`));
    const provider = http.createServer((_, response) =>
      response.writeHead(200, { "Content-Type": "text/event-stream" }).end(answer),
    );
    t.after(() => provider.close().closeAllConnections());
    const config = `
      providers.vendor = { protocol = "${protocol}", base_url = "${await listen(provider)}" }
      agents.default = { model = "vendor/model", max_iterations = 1 }
    `;
    const server = await startServer({ config });
    t.after(server.stop);
    const history = async (route) => (await server.api("GET", `/v1/agents/default/${route}/messages`)).data;

    for (const client of SDKS) {
      const chat = openChat({ proxy: server }, client);
      await chat.sendMessage({ text: "Hi" });
      assert.ifError(chat.error);
      assert.deepEqual(await history(`ai-sdk/${chat.id}`), asJson(chat.messages));
    }
    const agent = openAgent({ proxy: server });
    await agent.say("Hi");
    assert.deepEqual(
      withParsedArguments(await history(`ag-ui/${agent.threadId}`)),
      withParsedArguments(agent.messages),
    );
  });
}
