// AG-UI's `HttpAgent` through withdrawn attempts, cancels, lost streams and restarts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { useServer } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";

const stage = useServer();
const SUCCESS = { type: "success" };
const EARLIER = ["user: Hi", "assistant: weather({})", "tool: rain"];

/** An agent that has a tool's result, and has been sent "Wr" after it. */
async function inMidAnswer() {
  const agent = openAgent(stage);
  const running = agent.say("Hi", { runId: "first" });
  (await stage.provider.next()).toolCall("weather", {}).finish();
  (await stage.provider.nextTool("weather")).reply("rain");
  const call = (await stage.provider.next()).reasoning("Hm").text("Wr");
  await agent.shows("Wr");
  return { agent, running, call };
}

test("a withdrawn attempt is taken back", async () => {
  const { agent, running, call } = await inMidAnswer();
  call.toolCall("erase", {});
  await agent.shows("erase");
  call.cut();
  (await stage.provider.next()).reasoning("Aha").text("Right").finish();
  await running;

  assert.deepEqual(
    [agent.view(), agent.outcome()],
    [[...EARLIER, "reasoning: Aha", "assistant: Right"], SUCCESS],
  );
});

test("a cancel keeps the text so far, but no unfinished call", async () => {
  const { agent, running, call } = await inMidAnswer();
  call.toolCall("erase", {});
  await agent.shows("erase");
  await stage.cancel(agent.threadId);
  await running;

  assert.deepEqual(agent.view(), [...EARLIER, "reasoning: Hm", "assistant: Wr"]);
  assert.deepEqual(agent.outcome(), { type: "cancelled" });
});

test("a reloaded page, and a copy of the request, get the rest of the same run", async () => {
  const { agent, running, call } = await inMidAnswer();
  const { threadId, messages } = agent;
  const page = openAgent(stage, { threadId, initialMessages: messages });
  const resuming = page.runAgent();
  call.text("it");
  await page.shows("Writ");
  call.text("ten").finish();
  await Promise.all([running, resuming]);
  const copy = openAgent(stage, { threadId, initialMessages: messages.slice(0, 1) });
  await copy.runAgent({ runId: "first" });

  for (const client of [agent, page, copy]) {
    assert.deepEqual(
      [client.view(), client.outcome()],
      [[...EARLIER, "reasoning: Hm", "assistant: Written"], SUCCESS],
    );
  }
  assert.equal((await stage.runs(threadId)).length, 1);
});

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`after a restart by ${signal}, running again gets the recovered answer`, async (t) => {
    t.mock.method(console, "error", () => {});
    const { agent, running } = await inMidAnswer();
    const failed = running.then(() => agent.lastEvent().type === "RUN_ERROR", Boolean);
    await stage.server.kill(signal);
    assert.ok(await failed);
    await stage.server.start();
    const resuming = agent.runAgent();
    (await stage.provider.next()).reasoning("Aha").text("Right").finish();
    await resuming;

    assert.deepEqual(
      [agent.view(), agent.outcome()],
      [[...EARLIER, "reasoning: Aha", "assistant: Right"], SUCCESS],
    );
    assert.equal((await stage.runs(agent.threadId)).length, 1);
  });
}

test("a history too large for a snapshot keeps the withdrawn text, and the client its run", async () => {
  const agent = openAgent(stage, {
    initialMessages: [{ id: "r", role: "reasoning", content: "x".repeat(11e6) }],
  });
  const running = agent.say("Hi");
  const call = (await stage.provider.next()).text("Wr");
  await agent.shows("Wr");
  call.cut();
  await stage.answer(running, "Right");

  assert.deepEqual([agent.view().slice(1), agent.outcome()], [["user: Hi", "assistant: WrRight"], SUCCESS]);
});
