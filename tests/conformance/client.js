// The client that the suite tests: a node whose agent calls each tool of the given server, and a user who agrees to all.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import http from "node:http";
import { json } from "node:stream/consumers";

import { listen } from "../clients/support/net.js";
import { startServer } from "../clients/support/server.js";

const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
// The nodes of all scenarios share one database, and a run goes to a node that has its agent.
const name = `s${process.pid}`;
// Only the suite's own name will do for the metadata document. Nothing connects to it.
const publicUrl = scenario === "auth/basic-cimd" ? "https://conformance-test.local" : "http://127.0.0.1";
const ARGUMENTS = { add_numbers: { a: 2, b: 3 }, valid_tool: { region: "north" } };

/** Calls each tool once, and the one that stands in for a locked server until it has failed. */
function nextCalls({ tools = [], messages }) {
  const made = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.function.name);
  const isNew = ({ function: tool }) => tool.name.startsWith(name) && !made.includes(tool.name);
  return tools.filter(isNew).map(({ function: tool }, index) => {
    const own = tool.name.slice(`${name}__`.length);
    const given = context.toolCalls?.find((call) => call.name === own)?.arguments ?? ARGUMENTS[own] ?? {};
    // Runwire checks arguments against their schema, which here allows no null.
    const values = JSON.stringify(given, (_, value) => value ?? undefined);
    return { index, id: `call_${made.length + index}`, function: { name: tool.name, arguments: values } };
  });
}

const model = http.createServer(async (request, response) => {
  const tool_calls = nextCalls(await json(request));
  const choice = tool_calls.length
    ? { delta: { tool_calls }, finish_reason: "tool_calls" }
    : { delta: { content: "Done" }, finish_reason: "stop" };
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
});

const client = ["client_id", "client_secret", "issuer"].filter((key) => context[key]);
const oauth = `
  oauth = true
  oauth_hosts = ["localhost"]
  ${client.map((key) => `${key} = ${JSON.stringify(context[key])}`).join("\n")}
`;
const server = await startServer({
  variables: {
    DATABASE_URL: process.env.DATABASE_URL,
    RUNWIRE_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
  },
  config: `
    [server]
    public_url = "${publicUrl}"
    database_connections = 4
    [providers.scripted]
    protocol = "openai-chat"
    base_url = "${await listen(model)}"
    [agents.${name}]
    model = "scripted/model"
    tools = ["${name}"]
    [mcp.${name}]
    url = "${process.argv.at(-1)}"
    ${scenario.startsWith("auth/") ? oauth : ""}
  `,
});

/** Follows the redirects as a browser does, and resolves to whether the account was connected. */
async function signIn(link) {
  const url = new URL(link.replace(new RegExp(`^${publicUrl}/`), `${server.url}/`));
  assert.ok(["127.0.0.1", "localhost"].includes(url.hostname), `${url} is not on loopback`);
  const response = await fetch(url, { redirect: "manual" });
  const next = response.headers.get("location");
  if (!next) console.log(await response.text());
  return next ? signIn(next) : response.ok;
}

try {
  let run = await server.api("POST", "/v1/runs", { agent: name, input: "Go", stream: false });
  while (run.status === "paused") {
    const [{ type, url }] = run.pending_actions;
    const approved = type !== "authorization";
    if (approved || !(await signIn(url))) {
      const content = approved ? { confirmed: true } : undefined;
      const actions = run.pending_actions.map(({ tool_call_id }) => ({ tool_call_id, approved, content }));
      await server.api("POST", `/v1/runs/${run.id}/actions`, { actions });
    }
    run = await server.api("GET", `/v1/runs/${run.id}?wait=60`);
  }
  console.log(JSON.stringify(await server.api("GET", `/v1/threads/${run.thread_id}/messages`)));
  assert.equal(run.status, "completed");
} finally {
  await server.stop();
  model.close().closeAllConnections();
}
