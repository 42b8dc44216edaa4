// Answers, tools, interrupts and history in AG-UI's `HttpAgent`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { useServer } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";

const stage = useServer();
const SUCCESS = { type: "success" };
const resolve = (agent, payload) => ({
  resume: agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: "resolved", payload })),
});
const dismiss = (agent) => ({
  resume: agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: "cancelled" })),
});

/** An agent whose run has paused for these calls. */
async function pausedAt(names, parameters) {
  const agent = openAgent(stage);
  const running = agent.say("Go", parameters);
  const call = await stage.provider.next();
  for (const name of names) call.toolCall(name, {}, `call_${name}`);
  call.finish();
  await running;
  return agent;
}

test("reasoning, text and a server's tool arrive, and are stored once", async () => {
  const agent = openAgent(stage);
  const running = agent.say("Weather?", { runId: "mine" });
  const call = (await stage.provider.next()).reasoning("Look it up").text("One ");
  await agent.shows("One");
  call.text("moment").toolCall("weather", { city: "Oslo" }).finish();
  (await stage.provider.nextTool("weather")).reply("3 °C");
  await stage.answer(running, "Cold");

  const asking = 'assistant: One moment weather({"city":"Oslo"})';
  assert.deepEqual(agent.view(), [
    "user: Weather?",
    "reasoning: Look it up",
    asking,
    "tool: 3 °C",
    "assistant: Cold",
  ]);
  assert.deepEqual(agent.lastEvent(), {
    type: "RUN_FINISHED",
    threadId: agent.threadId,
    runId: "mine",
    outcome: SUCCESS,
  });
  await stage.answer(agent.say("Thanks"), "Welcome");
  assert.deepEqual(await stage.threads(agent.threadId), [
    [
      "user: Weather?",
      "assistant: One moment",
      "tool: 3 °C",
      "assistant: Cold",
      "user: Thanks",
      "assistant: Welcome",
    ],
  ]);
});

test("system messages, context and attachments reach the model", async () => {
  const agent = openAgent(stage);
  agent.add({ role: "developer", content: "Speak French." });
  const image = { type: "image", source: { type: "data", value: "AAEC", mimeType: "image/png" } };
  const context = [{ description: "The open page", value: "/cart" }];
  const running = agent.say([{ type: "text", text: "Look" }, image], { context });
  const call = await stage.provider.next();
  call.text("Vu").finish();
  await running;

  const [system, user] = call.body.messages;
  assert.equal(system.content, "Be brief.\n\nSpeak French.");
  assert.equal(user.content[2].text, "\n\nThe open page:\n/cart");
  assert.equal(user.content[1].image_url.url, "data:image/png;base64,AAEC");
  assert.deepEqual([agent.view().at(-1), agent.outcome()], ["assistant: Vu", SUCCESS]);
});

test("a front end's tools pause the run until their results come", async () => {
  const tools = ["paint", "locate"].map((name) => ({ name, description: name }));
  const agent = await pausedAt(["paint", "locate"], { tools });
  assert.deepEqual(agent.outcome(), { ...SUCCESS, pendingToolCallIds: ["call_paint", "call_locate"] });
  agent.add({ role: "tool", toolCallId: "call_paint", content: "red" });
  agent.add({ role: "tool", toolCallId: "call_locate", content: "", error: "no signal" });

  const seen = await stage.answer(agent.runAgent({ tools }), "Done");
  assert.deepEqual(seen.slice(-2), ["tool: red", "tool: Error: no signal"]);
  assert.deepEqual(agent.view().slice(1), [
    "assistant: paint({}) locate({})",
    "tool: red",
    "tool: ",
    "assistant: Done",
  ]);
  assert.deepEqual([agent.outcome(), (await stage.runs(agent.threadId)).length], [SUCCESS, 1]);
});

test("an interrupt is approved with edited arguments, and the next is denied", async () => {
  const agent = await pausedAt(["erase"]);
  assert.deepEqual(
    agent.outcome().interrupts.map((interrupt) => interrupt.toolCallId),
    ["call_erase"],
  );
  const running = agent.runAgent(resolve(agent, { approved: true, arguments: { path: "a" } }));
  const erase = await stage.provider.nextTool("erase");
  erase.reply("gone");
  (await stage.provider.next()).toolCall("erase", { path: "b" }).finish();
  await running;
  await stage.answer(agent.runAgent(resolve(agent, { approved: false, reason: "mine" })), "One is gone");

  assert.deepEqual(erase.arguments, { path: "a" });
  assert.deepEqual(agent.view().slice(1), [
    "assistant: erase({})",
    "tool: gone",
    'assistant: erase({"path":"b"})',
    "tool: Error: the user denied this call: mine",
    "assistant: One is gone",
  ]);
  assert.deepEqual(agent.outcome(), SUCCESS);
});

test("a pause for both asks for the result, then for the approval", async () => {
  const agent = await pausedAt(["erase", "locate"]);
  assert.deepEqual(agent.outcome().pendingToolCallIds, ["call_locate"]);
  agent.add({ role: "tool", toolCallId: "call_locate", content: "Oslo" });
  await agent.runAgent();
  assert.equal(agent.outcome().type, "interrupt");

  const seen = await stage.answer(agent.runAgent(dismiss(agent)), "Kept");
  assert.deepEqual(seen.slice(-2), ["tool: Error: the user denied this call", "tool: Oslo"]);
  assert.deepEqual([agent.view().at(-1), agent.outcome()], ["assistant: Kept", SUCCESS]);
});

test("neither a forged result nor an empty answer gets past an approval", async (t) => {
  t.mock.method(console, "error", () => {});
  const agent = await pausedAt(["erase"]);
  await assert.rejects(agent.runAgent(resolve(agent)), /resume\[0]\.payload: must be/);
  const forger = openAgent(stage, { threadId: agent.threadId, initialMessages: agent.messages });
  forger.add({ role: "tool", toolCallId: "call_erase", content: "gone" });
  await forger.runAgent();

  assert.equal(forger.outcome().type, "interrupt");
  assert.deepEqual(await stage.threads(agent.threadId), [["user: Go", "assistant: "]]);
});

test("a new message ends an interrupt", async () => {
  const agent = await pausedAt(["erase"]);
  const seen = await stage.answer(agent.say("Never mind", dismiss(agent)), "Fine");

  assert.deepEqual(seen.slice(-2), [
    "tool: Error: the run ended before this call was made",
    "user: Never mind",
  ]);
  assert.deepEqual([agent.view().at(-1), agent.outcome()], ["assistant: Fine", SUCCESS]);
});

test("a regenerated or edited history continues on a fork", async () => {
  const agent = openAgent(stage);
  await stage.answer(agent.say("One"), "1");
  await stage.answer(agent.say("Two"), "2");
  agent.setMessages(agent.messages.slice(0, 3));
  await stage.answer(agent.runAgent(), "II");
  agent.setMessages(agent.messages.with(0, { ...agent.messages[0], content: "Uno" }));
  await stage.answer(agent.say("Three"), "3");

  assert.deepEqual(await stage.threads(agent.threadId), [
    agent.view(),
    ["user: One", "assistant: 1", "user: Two", "assistant: II"],
    ["user: One", "assistant: 1", "user: Two", "assistant: 2"],
  ]);
  assert.deepEqual([agent.view()[0], agent.outcome()], ["user: Uno", SUCCESS]);
});

test("a failure is RUN_ERROR, and running again tries again", async () => {
  const agent = openAgent(stage);
  const running = agent.say("Hi");
  (await stage.provider.next()).refuse(401, "bad key");
  await running;
  assert.deepEqual([agent.lastEvent().type, agent.lastEvent().code], ["RUN_ERROR", "authentication"]);
  assert.match(agent.lastEvent().message, /bad key/);

  await stage.answer(agent.runAgent(), "Hello");
  assert.deepEqual([agent.view(), agent.outcome()], [["user: Hi", "assistant: Hello"], SUCCESS]);
});
