// The installed package against the real server. .ci/50-sdks.sh runs a copy of this file beside it.

import assert from "node:assert/strict";
import { EventEmitter, on } from "node:events";
import { readFile } from "node:fs/promises";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";

import { Runwire } from "runwire";
import { VerificationError, verifyToolCall, verifyWebhook } from "runwire/verify";

import { launchBrowser, newProfile } from "../../clients/support/browser.js";
import { listen, startProxy } from "../../clients/support/net.js";
import { startProvider } from "../../clients/support/provider.js";
import { startServer } from "../../clients/support/server.js";

const KEY = "an-admin-key-that-is-long-enough";
const TOOL_SECRET = "a-signing-secret-that-is-long-enough";
const HOOK_SECRET = `whsec_${btoa("a-webhook-secret-that-is-long-enough")}`;

const MODULES = {
  runwire: "/node_modules/runwire/dist/index.js",
  "openapi-fetch": "/node_modules/openapi-fetch/dist/index.mjs",
  "eventsource-parser": "/node_modules/eventsource-parser/dist/index.js",
};

// The user's application: a page with the package, a tool and a webhook.
const received = new EventEmitter();
const app = http.createServer(async (request, response) => {
  if (request.url.startsWith("/node_modules/")) {
    return response.setHeader("Content-Type", "text/javascript").end(await readFile(`.${request.url}`));
  }
  received.emit(request.url, await buffer(request), request.headers);
  response.setHeader("Content-Type", "text/html");
  response.end(`<script type="importmap">${JSON.stringify({ imports: MODULES })}</script>`);
});
const appUrl = await listen(app);

const provider = await startProvider();
const server = await startServer({
  key: KEY,
  config: `
    [server]
    lease_secs = 2
    cors_origins = ["${appUrl}"]
    ${provider.config}
    ${provider.tool("erase")}
    approval = true
    [tools.confirm]
    client = true
    description = "Asks the user"
    [tools.orders]
    url = "${appUrl}/orders"
    description = "The orders"
    signing_secret = "${TOOL_SECRET}"
    [webhooks.app]
    url = "${appUrl}/hook"
    secret = "${HOOK_SECRET}"
    [agents.boss]
    subagents = ["default"]
    [agents.default]
    model = "scripted/model"
    tools = ["erase", "confirm", "orders"]
  `,
});
const proxy = await startProxy(server);
after(async () => {
  proxy.stop();
  await server.stop();
  provider.stop();
  app.close();
});

const connect = (options) => new Runwire({ baseUrl: proxy.url, apiKey: KEY, ...options });
const client = connect();

/** A client whose real answers `tamper` sees, and may lose or replace. */
function tampered(tamper, options) {
  const send = async (request, init) => {
    const response = await fetch(request, init);
    return (await tamper(request, response)) ?? response;
  };
  return connect({ fetch: send, ...options });
}

/** Plays the model's next calls: a text, or the names of tools. Resolves to the last request. */
async function play(...answers) {
  let call;
  for (const answer of answers) {
    call = await provider.next();
    if (typeof answer === "string") call.text(answer);
    else for (const name of answer) call.toolCall(name, { city: "Tromsø" });
    call.finish();
  }
  return call.body;
}

async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** Begins an answer, kills the server once `hasRead` resolves, and answers again on the next server. */
async function killInMidAnswer(hasRead) {
  (await provider.next()).text("Once there ");
  await hasRead;
  await server.kill("SIGKILL");
  await server.start();
  await play("Once upon a time");
}

test("a run is read whole though its server is killed", async () => {
  let onChunk;
  const killed = killInMidAnswer(new Promise((resolve) => (onChunk = resolve)));
  const run = await client.run({ input: "A story" });
  const [seqs, texts] = [[], []];
  for await (const event of run) {
    seqs.push(event.seq);
    if (["llm_stream_chunk", "llm_retry"].includes(event.kind)) onChunk(texts.push(run.text));
  }
  await killed;
  assert.deepEqual(texts, ["Once there ", "", "Once upon a time"]);
  assert.deepEqual(
    seqs,
    seqs.map((_, index) => index + 1),
  );
});

test("a page on another origin answers a tool, and reads on though its server is killed", async (t) => {
  const browser = await launchBrowser();
  const page = await (await newProfile(t, browser)).newPage();
  t.after(() => browser.close());
  await page.goto(appUrl);
  const hasRead = page.waitForEvent("console", (message) => message.text() === "Once there ");
  const killed = play(["locate"]).then(() => killInMidAnswer(hasRead));
  const read = await page.evaluate(
    async (options) => {
      const { Runwire } = await import("runwire");
      const run = await new Runwire(options).run({
        input: "Hi",
        functions: { locate: { run: () => "Oslo" } },
      });
      const results = [];
      for await (const event of run) {
        if (event.kind === "llm_stream_chunk") console.log(run.text);
        if (event.kind === "tool_result") results.push(event.result);
      }
      return [results, run.text];
    },
    { baseUrl: proxy.url, apiKey: KEY },
  );
  await killed;
  assert.deepEqual(read, [["Oslo"], "Once upon a time"]);
});

test("a silent connection is replaced", async () => {
  const watch = (request) => void (/after=[1-9]/.test(request.url) && received.emit("reconnect"));
  const run = await tampered(watch, { timeoutSecs: 0.5 }).run({ input: "Hi" });
  const call = (await provider.next()).text("Wait");
  received.once("reconnect", () => call.text(" for it").finish());
  await run.wait();
  assert.equal(run.text, "Wait for it");
});

test("a reader gives up, and can go on later", async () => {
  const run = await connect({ reconnectSecs: 0.3 }).run({ input: "Hi" });
  await play("Hello");
  proxy.cut();
  await assert.rejects(run.wait(), TypeError).finally(proxy.mend);
  assert.equal((await run.wait()).output, "Hello");
});

test("an abort stops the reading, and a cancel the run", async () => {
  const controller = new AbortController();
  const run = await client.run({ input: "A story", signal: controller.signal });
  (await provider.next()).text("Once ");
  const read = async () => {
    for await (const { kind } of run) if (kind === "llm_stream_chunk") setImmediate(() => controller.abort());
  };
  await assert.rejects(read, { name: "AbortError" });
  assert.equal((await run.get()).status, "running");
  assert.equal((await run.cancel()).status, "cancelled");
});

test("a run is followed from a cursor, and unknown kinds pass through", async () => {
  const run = await client.run({ input: "Hi" });
  const [events] = await Promise.all([collect(run), play("Hello")]);
  assert.deepEqual(await collect(await client.follow(run.id, { after: 2 })), events.slice(2));
  assert.deepEqual(await collect(await client.follow(run.id, { after: run.cursor })), []);

  const later = tampered(async (_, response) => {
    return new Response((await response.text()).replace('"iteration_start"', '"dream","of":"sheep"'));
  });
  const dreams = (await collect(await later.follow(run.id))).filter(({ kind }) => kind === "dream");
  assert.equal(dreams[0].of, "sheep");
});

test("a start whose answers are lost makes one run", async () => {
  const faults = [() => Promise.reject(new TypeError("lost")), () => new Response("", { status: 502 })];
  const { id: threadId } = await client.createThread();
  const run = await tampered(() => faults.shift()?.()).run({ input: "Hi", threadId });
  await Promise.all([run.wait(), play("Hello")]);
  const runs = await collect(client.paginate("/v1/threads/{id}/runs", { path: { id: threadId } }));
  assert.deepEqual([faults, runs.map(({ id }) => id)], [[], [run.id]]);
});

test("a key of your own gives the same thread", async () => {
  const create = () => client.createThread({ idempotencyKey: "mine" });
  assert.deepEqual(await create(), await create());
});

test("what a retry would double, or not help, is sent once", async () => {
  for (const [path, answer] of [
    ["/v1/files", new Response("<html>", { status: 502 })],
    ["/v1/threads", new Response("", { status: 503, headers: { "Retry-After": "3600" } })],
    ["/v1/threads", Response.json({ error: { code: "queue_full" } }, { status: 429 })],
  ]) {
    let sent = 0;
    const { response } = await tampered(() => ++sent && answer).api.POST(path);
    assert.deepEqual([sent, response.status], [1, answer.status]);
  }
});

test("an error has the server's code and message", async () => {
  const invalid = { name: "ApiError", status: 400, code: "invalid_request", message: /^temperature/ };
  await assert.rejects(client.run({ input: "Hi", temperature: 9 }), invalid);
  await assert.rejects(connect({ apiKey: async () => "wrong" }).createThread(), { code: "unauthorized" });
});

test("a list is paged and filtered for its owner", async () => {
  const theirs = connect({ owner: "Åse B" });
  const made = [];
  for (const team of ["a&b", "c", "a&b", "a&b"]) made.push(await theirs.createThread({ metadata: { team } }));
  const listed = theirs.paginate("/v1/threads", { query: { limit: 2, metadata: { team: "a&b" } } });
  assert.deepEqual(await collect(listed), [made[3], made[2], made[0]]);
  assert.equal(made[0].owner, "Åse B");
});

test("functions are called once, through a lost reply and a replay, and the model is told what they throw", async () => {
  const cities = [];
  const functions = {
    forecast: { description: "The weather", run: async ({ city }) => void cities.push(city) },
    locate: { run: () => Promise.reject(new Error("no GPS")) },
  };
  const faults = [new Response("", { status: 504 })];
  const lose = (request) => (request.url.endsWith("/actions") ? faults.shift() : undefined);
  const run = await tampered(lose).run({ input: "Hi", functions });
  const [, { messages, tools }] = await Promise.all([run.wait(), play(["forecast", "locate"], "Sunny")]);
  assert.ok(tools.some((tool) => tool.function.description === "The weather"));
  assert.equal(messages.at(-2).content, "null");
  assert.match(messages.at(-1).content, /no GPS/);

  assert.equal((await (await client.follow(run.id, { functions })).wait()).output, "Sunny");
  assert.deepEqual([cities, faults], [["Tromsø"], []]);
});

test("a later reader answers a tool of the file", async () => {
  const run = await client.run({ input: "Hi" });
  const played = play(["confirm"], "Done");
  assert.equal((await run.wait()).status, "paused");
  const reader = await client.follow(run.id, {
    after: run.cursor,
    functions: { confirm: { run: () => "yes" } },
  });
  assert.equal((await reader.wait()).output, "Done");
  assert.equal((await played).messages.at(-1).content, "yes");
  assert.equal((await (await client.follow(run.id)).wait()).status, "completed");
});

test("an approval waits for you, and the functions fill in the rest", async () => {
  const run = await client.run({
    input: "Hi",
    functions: { confirm: { run: () => "yes" } },
    client_tools: [],
  });
  const played = play(["erase", "confirm"], "Kept");
  const [{ tool_call_id }] = (await run.wait()).pending_actions;
  await run.answer([{ tool_call_id, approved: false, reason: "too risky" }]);
  assert.equal((await run.wait()).output, "Kept");
  const { messages } = await played;
  assert.match(messages.at(-2).content, /too risky/);
  assert.equal(messages.at(-1).content, "yes");
});

test("a sub-agent's pauses are answered as the run's own", async () => {
  const functions = { confirm: { run: () => "yes" } };
  const run = await client.run({ agent: "boss", input: "Hi", functions, client_tools: [] });
  (await provider.next()).toolCall("default", { input: "Ask" }).finish();
  const played = play(["confirm"], ["erase"], "Kept", "Done");
  const [{ tool_call_id, tool_name }] = (await run.wait()).pending_actions;
  assert.equal(tool_name, "erase");
  await run.answer([{ tool_call_id, approved: false }]);
  assert.equal((await run.wait()).output, "Done");
  await played;
});

test("a tool call holds only as it was signed", async () => {
  const calls = on(received, "/orders");
  const run = await connect({ owner: "ann" }).run({ input: "Hi", context: { customer: "acme" } });
  await Promise.all([run.wait(), play(["orders"], "None")]);
  const [body, headers] = (await calls.next()).value;
  const expected = { secret: TOOL_SECRET, tool: "orders" };
  const claims = await verifyToolCall(body, headers, expected);
  assert.deepEqual([claims.sub, claims.context, claims.run_id], ["ann", { customer: "acme" }, run.id]);
  assert.deepEqual(await verifyToolCall(body.toString(), new Headers(headers), expected), claims);

  for (const wrong of [
    ["{}", headers, expected],
    [body, {}, expected],
    [body, headers, { ...expected, tool: "refund" }],
    [body, headers, { ...expected, secret: "another-secret-that-is-long-enough" }],
  ]) {
    await assert.rejects(verifyToolCall(...wrong), VerificationError);
  }
});

test("a workspace's path may have slashes", async () => {
  const route = "/v1/threads/{id}/workspace/{path}";
  const { id } = await client.createThread();
  const params = { path: { id, path: "notes/a b#1.txt" } };
  const put = await client.api.PUT(route, { params, body: "Hello", bodySerializer: (body) => body });
  assert.deepEqual([put.data.path, put.data.size], ["notes/a b#1.txt", 5]);
  assert.equal((await client.api.GET(route, { params, parseAs: "text" })).data, "Hello");
  assert.equal((await client.api.DELETE(route, { params })).response.status, 204);
});

test("each operation has a method", async () => {
  const spec = await readFile("openapi.yaml", "utf8");
  const names = [...spec.matchAll(/operationId: (\w+)/g)].map(([, name]) => name);
  const foreign = /ai_sdk|ag_ui|_mcp_|_a2a|completion|_response$|conversation|input_items|_models?$/;
  const others = /^stream_|callback|_linked_|liveness|readiness|metrics|^spec_/;
  const ofSignIn = /sign_in_link|take_consent|client_metadata/;
  assert.ok(names.length > 100);
  assert.deepEqual(
    names.filter((name) => !client[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())]),
    names.filter((name) => foreign.test(name) || others.test(name) || ofSignIn.test(name)),
  );
});

test("methods page in both styles", async () => {
  const theirs = connect({ owner: "pager" });
  const [threads, stores] = [[], []];
  for (const name of "aba") {
    threads.push(await theirs.createThread({ metadata: { name } }));
    stores.push((await theirs.createVectorStore({ name })).id);
  }
  const found = await collect(theirs.listThreads({ limit: 1, metadata: { name: "a" } }));
  assert.deepEqual(found, [threads[2], threads[0]]);
  const listed = await collect(theirs.listVectorStores({ limit: 1, order: "asc" }));
  assert.deepEqual(
    listed.map(({ id }) => id),
    stores,
  );
  assert.deepEqual(await collect(theirs.listChats()), []);
});

test("a method that starts a run gives one to follow", async () => {
  const run = await client.createRun({ input: "Hi" });
  await Promise.all([run.wait(), play("Hello")]);
  const [replay] = await Promise.all([(await client.replayRun(run.id)).wait(), play("Hello again")]);
  assert.deepEqual([replay.output, replay.replay_of], ["Hello again", run.id]);
});

test("bytes go up and come down", async () => {
  const file = await client.uploadFile({ file: new File(["{}"], "a.json", { type: "application/json" }) });
  assert.deepEqual(await client.downloadFile(file.id), new TextEncoder().encode("{}"));
  const [{ id }, path] = [await client.createThread(), "notes/å b#1?%.bin"];
  for (const bytes of [new Uint8Array([255, 0]), new Uint8Array()]) {
    assert.equal((await client.putWorkspaceFile(id, path, bytes)).path, path);
    assert.deepEqual(await client.getWorkspaceFile(id, path), bytes);
  }
  await assert.rejects(client.deleteWorkspaceFile(id, ".."), /cannot be a part of a path/);
  assert.equal(await client.deleteWorkspaceFile(id, path), undefined);
  await assert.rejects(client.getWorkspaceFile(id, path), { name: "ApiError", code: "not_found" });
});

test("a skill is uploaded in parts", async () => {
  const files = [new File(["---\nname: notes\ndescription: Notes\n---\nWrite."], "SKILL.md")];
  const { id } = await client.createSkill({ files });
  await client.createSkillVersion(id, { files: [...files, new File(["A"], "docs/a.txt")], default: true });
  assert.ok(Buffer.from(await client.downloadSkill(id)).includes("docs/a.txt"));
});

test("a schedule whose answer is lost is made once, and refuses a stale tag", async () => {
  const faults = [new Response("", { status: 502 })];
  const theirs = tampered(() => faults.shift(), { owner: "a/planner?" });
  const { id, etag } = await theirs.createSchedule({ cron: "0 0 1 1 *", run: { input: "Hi" } });
  assert.equal((await collect(theirs.listSchedules())).length, 1);
  assert.equal((await theirs.updateSchedule(id, { paused: true, ifMatch: etag })).paused, true);
  await assert.rejects(theirs.deleteSchedule(id, { ifMatch: etag }), { code: "precondition_failed" });
  assert.equal(await client.eraseOwner("a/planner?"), true);
});

test("a webhook holds only as it was signed", async () => {
  const deliveries = on(received, "/hook");
  const run = await client.run({ input: "Hi" });
  await play("Hello");
  let body, headers;
  for await ([body, headers] of deliveries) if (body.includes(run.id)) break;
  const { type, data } = verifyWebhook(body, headers, { secret: HOOK_SECRET });
  assert.deepEqual([type, data.output], ["run.completed", "Hello"]);

  for (const wrong of [
    [`${body} `, headers, { secret: HOOK_SECRET }],
    [body, {}, { secret: HOOK_SECRET }],
    [body, headers, { secret: `whsec_${btoa("another")}` }],
  ]) {
    assert.throws(() => verifyWebhook(...wrong), VerificationError);
  }
});
