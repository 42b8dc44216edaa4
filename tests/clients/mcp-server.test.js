// The official MCP client, calling an agent in both eras of the protocol.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createTaskSessionFromClient, resultFromTaskOutcome } from "@modelcontextprotocol/ext-tasks/client";

import { KEY, setUpNodes } from "./support/nodes.js";

const { provider, server, doomedNode } = await setUpNodes();
const headers = { Authorization: `Bearer ${KEY}` };
const clientInfo = { name: "tests", version: "1" };
const GO = { name: "default", arguments: { input: "Go" } };

async function connect(t, mode, { url = server.url, elicit } = {}) {
  const client = new Client(clientInfo, {
    versionNegotiation: { mode },
    capabilities: { elicitation: { form: {} } },
  });
  client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
  );
  t.after(() => client.close());
  return client;
}

const latestRun = async () => (await server.api("GET", "/v1/runs?limit=1")).data[0];

for (const mode of ["auto", "legacy"]) {
  test(`${mode}: a call reports progress, asks for an approval, and returns its answer and files`, async (t) => {
    const client = await connect(t, mode, {
      elicit({ message }) {
        assert.equal(message, 'Allow the call to refund with {"order":7}?');
        return { action: "accept", content: { approve: true } };
      },
    });
    assert.equal(client.getProtocolEra(), mode === "auto" ? "modern" : "legacy");
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, description }) => [name, description]),
      [["default", "Handles refunds"]],
    );

    const reports = [];
    const called = client.callTool(GO, { onprogress: ({ message }) => reports.push(message) });
    (await provider.next()).toolCall("refund", { order: 7 }).finish();
    (await provider.nextTool("refund")).reply("refunded");
    (await provider.next()).toolCall("write_file", { path: "outputs/receipt.txt", content: "7" }).finish();
    (await provider.next()).text("Withdrawn").cut();
    (await provider.next()).text("Refunded.").finish();

    const { content, structuredContent, isError } = await called;
    assert.ok(!isError && reports.includes("Calling refund"), reports.join());
    assert.deepEqual(
      content.map(({ type }) => type),
      ["text", "resource_link", "resource", "text"],
    );
    assert.deepEqual(
      [content[0].text, content[1].name, content[2].resource.text],
      ["Refunded.", "receipt.txt", "7"],
    );
    assert.equal(await (await fetch(structuredContent.files[0].url, { headers })).text(), "7");
  });

  test(`${mode}: an abort cancels the run`, async (t) => {
    const client = await connect(t, mode);
    const abort = new AbortController();
    const called = client.callTool(GO, { signal: abort.signal });
    (await provider.next()).text("Slow");
    abort.abort();
    await assert.rejects(called);
    assert.equal((await server.api("GET", `/v1/runs/${(await latestRun()).id}?wait=60`)).status, "cancelled");
  });
}

for (const [mode, signal] of [
  ["legacy", "SIGKILL"],
  ["auto", "SIGTERM"],
]) {
  test(`${mode}: a call goes on at another node after ${signal}`, async (t) => {
    const { url, end } = await doomedNode(t);
    const client = await connect(t, mode, { url });
    const { promise: isUnderWay, resolve } = deferred();
    const called = client.callTool(GO, { onprogress: resolve });
    (await provider.next()).text("Lost");
    await isUnderWay;
    await end(signal);
    (await provider.next()).text("Whole.").finish();
    assert.equal((await called).structuredContent.output, "Whole.");
  });
}

test("a long call becomes a task, which outlives its node", async (t) => {
  const { url, end } = await doomedNode(t);
  const client = await connect(t, "auto", { url });
  let requests = 0;
  const session = createTaskSessionFromClient(client, {
    endpointId: "runwire",
    v2RequestFraming: { protocolVersion: "2026-07-28", clientInfo, clientCapabilities: {} },
    // The package leaves this to its host.
    async rawDispatch({ method, params }) {
      const routing = { "Mcp-Method": method, "Mcp-Name": params.name ?? params.taskId ?? "" };
      const response = await fetch(`${url}/mcp`, {
        method: "POST",
        headers: { ...headers, ...routing, "MCP-Protocol-Version": "2026-07-28" },
        body: JSON.stringify({ jsonrpc: "2.0", id: ++requests, method, params }),
      });
      const { result, error } = JSON.parse((await response.text()).replace(/^data: /, ""));
      return error ? { kind: "error", error } : { kind: "result", result };
    },
  });
  t.after(() => session.close());

  const starting = session.callTool(GO.name, GO.arguments);
  (await provider.next()).text("Lost");
  const execution = await starting;
  assert.equal(execution.kind, "task");
  await end("SIGKILL");
  (await provider.next()).text("Whole.").finish();
  const result = resultFromTaskOutcome((await execution.settle()).outcome);
  assert.equal(result.structuredContent.output, "Whole.");
});

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}
