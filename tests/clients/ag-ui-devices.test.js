// Two of AG-UI's clients on one chat.

import assert from "node:assert/strict";
import { test } from "node:test";

import { asJson, useServer } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";

const stage = useServer();
const SUCCESS = { type: "success" };
const turns = (...texts) => texts.flatMap((text) => [`user: ${text}`, `assistant: ${text}!`]);
const say = (agent, text) => stage.answer(agent.say(text), `${text}!`);
const history = ({ threadId }) => stage.history("ag-ui", threadId);
const load = async (agent) =>
  openAgent(stage, { threadId: agent.threadId, initialMessages: (await history(agent)).data });
const assertStored = async (agent) => assert.deepEqual((await history(agent)).data, asJson(agent.messages));

test("the history is what the client holds: files, reasoning and tools of each kind", async () => {
  const agent = openAgent(stage);
  const running = agent.say([
    { type: "text", text: "Look" },
    { type: "image", source: { type: "data", value: "AAEC", mimeType: "image/png" } },
    {
      type: "document",
      source: { type: "data", value: "SGk=", mimeType: "text/plain" },
      metadata: { filename: "a.txt" },
    },
  ]);
  const first = (await stage.provider.next()).reasoning("Hm").text("One ", "moment");
  first.toolCall("weather", { city: "Oslo" }).toolCall("weather", { city: "Rome" }).finish();
  const tools = [await stage.provider.nextTool("weather"), await stage.provider.nextTool("weather")];
  tools.find((tool) => tool.arguments.city === "Rome").reply("sun");
  await agent.shows("sun");
  tools.find((tool) => tool.arguments.city === "Oslo").reply("down", 400);
  (await stage.provider.next()).reasoning("Where?").toolCall("locate", {}, "call_locate").finish();
  await running;
  await assertStored(agent);
  agent.add({ role: "tool", toolCallId: "call_locate", content: "", error: "no signal" });
  await stage.answer(agent.runAgent(), "Cold");
  await stage.answer(agent.say("Thanks", { context: [{ description: "Page", value: "/" }] }), "Welcome");

  await assertStored(agent);
  await say(await load(agent), "More");
  assert.equal((await stage.threads(agent.threadId)).length, 1);
});

test("the history is what the client holds after a withdrawn attempt", async () => {
  const agent = openAgent(stage);
  const running = agent.say("Go");
  (await stage.provider.next()).toolCall("weather", {}).finish();
  (await stage.provider.nextTool("weather")).reply("rain");
  const call = (await stage.provider.next()).text("Wrong");
  await agent.shows("Wrong");
  call.cut();
  await stage.answer(running, "Right");

  await assertStored(agent);
});

test("a second device approves a call, and the run goes on", async () => {
  const first = openAgent(stage);
  const running = first.say("Go");
  (await stage.provider.next()).toolCall("erase", {}).finish();
  await running;
  const { interrupts } = await history(first);
  assert.deepEqual(interrupts, first.pendingInterrupts);

  const second = await load(first);
  const resume = interrupts.map(({ id }) => ({
    interruptId: id,
    status: "resolved",
    payload: { approved: true },
  }));
  const resuming = second.runAgent({ resume });
  (await stage.provider.nextTool("erase")).reply("gone");
  await stage.answer(resuming, "Done");
  await first.runAgent({ resume });

  for (const device of [first, second]) await assertStored(device);
  assert.deepEqual(await stage.threads(first.threadId), [
    ["user: Go", "assistant: ", "tool: gone", "assistant: Done"],
  ]);
});

test("a device that joins in mid-answer ends with that answer once", async () => {
  const first = openAgent(stage);
  const running = first.say("Weather?");
  const opening = await stage.provider.next();
  const beforeAWord = await load(first);
  opening.text("Wait").toolCall("weather", {}).finish();
  const tool = await stage.provider.nextTool("weather");
  const duringTool = await load(first);
  const following = duringTool.runAgent();
  tool.reply("rain");
  const call = (await stage.provider.next()).reasoning("Hm").text("Dam");
  await Promise.all([first.shows("Dam"), duringTool.shows("Dam")]);
  const late = await load(first);
  call.text("p").finish();
  await Promise.all([running, following]);
  await Promise.all([beforeAWord.runAgent(), late.runAgent()]);

  for (const device of [first, beforeAWord, duringTool, late]) {
    await assertStored(device);
    assert.deepEqual(device.outcome(), SUCCESS);
  }
  assert.equal((await stage.runs(first.threadId)).length, 1);
});

test("devices that are behind add to the end, and wait for each other's answers", async () => {
  const first = openAgent(stage);
  await say(first, "A");
  const second = await load(first);
  await say(first, "B");
  assert.deepEqual(await say(second, "C"), ["system: Be brief.", ...turns("A", "B"), "user: C"]);

  const slow = first.say("D");
  const call = await stage.provider.next();
  const waiting = second.say("E");
  call.text("D!").finish();
  await stage.answer(Promise.all([slow, waiting]), "E!");
  assert.deepEqual(await stage.threads(first.threadId), [turns("A", "B", "C", "D", "E")]);
});
