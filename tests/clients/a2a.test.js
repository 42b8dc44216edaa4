// The official A2A client.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { Role, TaskState } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";

import { KEY, setUpNodes } from "./support/nodes.js";

const { provider, server, doomedNode } = await setUpNodes();

function connect(url) {
  const fetchImpl = (address, init) =>
    fetch(address, { ...init, headers: { ...init?.headers, Authorization: `Bearer ${KEY}` } });
  const transports = [new JsonRpcTransportFactory({ fetchImpl })];
  const factory = new ClientFactory({
    transports,
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return factory.createFromUrl(`${url}/v1/agents/default/a2a/`);
}

const says = (value, ids) => ({
  message: {
    messageId: randomUUID(),
    role: Role.ROLE_USER,
    parts: [{ content: { $case: "text", value } }],
    ...ids,
  },
});
const contents = (artifacts) => artifacts.map(({ parts }) => String(parts[0].content.value));

test("a task pauses for input, goes on with an answer, and has its outputs as artifacts", async () => {
  const client = await connect(server.url);
  const sent = client.sendMessage(says("Refund it"));
  (await provider.next()).toolCall("refund", { order: 7 }).finish();
  const { id, contextId, status } = await sent;
  assert.equal(status.state, TaskState.TASK_STATE_INPUT_REQUIRED);
  assert.match(status.message.parts[0].content.value, /^Allow the call to refund/);

  const answered = client.sendMessage(says("yes", { taskId: id, contextId }));
  (await provider.nextTool("refund")).reply("refunded");
  (await provider.next()).toolCall("write_file", { path: "outputs/receipt.txt", content: "7" }).finish();
  (await provider.next()).text("Refunded.").finish();
  const task = await answered;
  assert.equal(task.status.state, TaskState.TASK_STATE_COMPLETED);
  assert.deepEqual(contents(task.artifacts), ["Refunded.", "7"]);
  assert.deepEqual(
    (await client.listTasks({ contextId, status: TaskState.TASK_STATE_COMPLETED })).tasks.map((it) => it.id),
    [id],
  );
  await assert.rejects(client.cancelTask({ id }), { name: "TaskNotCancelableError" });
});

test("a task whose node is killed in mid-stream is followed on another", async (t) => {
  const { url, end } = await doomedNode(t);
  const client = await connect(url);
  const stream = client.sendMessageStream(says("Go"));
  const { id } = (await stream.next()).value.payload.value;
  (await provider.next()).text("Lost");
  while ((await stream.next()).value.payload.$case !== "artifactUpdate");
  await end("SIGKILL");

  const call = await provider.next();
  const followed = client.resubscribeTask({ id });
  assert.equal((await followed.next()).value.payload.value.status.state, TaskState.TASK_STATE_WORKING);
  call.text("Whole.").finish();
  const updates = [];
  for await (const { payload } of followed) updates.push(payload.value);
  assert.equal(updates.at(-1).status.state, TaskState.TASK_STATE_COMPLETED);
  assert.deepEqual(contents([updates.at(-2).artifact]), ["Whole."]);
  assert.deepEqual(contents((await client.getTask({ id })).artifacts), ["Whole."]);
});
