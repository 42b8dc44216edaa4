// CopilotKit's own core, as its React hooks drive it, for an end user.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { HttpAgent } from "@ag-ui/client";
import { CopilotKitCore, ɵgetAgentInterruptState as interruptState } from "@copilotkit/core";

import { asJson, useServer, watcher } from "./support/adapters.js";

const stage = useServer({ allow: ["client_tools"] });

/** As in docs/apps/chats.md. */
class StoredAgent extends HttpAgent {
  async connectAgent(parameters, subscriber) {
    const response = await fetch(`${this.url}/${this.threadId}/messages`, { headers: this.headers });
    const { data, active_run_id, error } = await response.json();
    if (error) throw new Error(error.message);
    this.setMessages(data);
    return active_run_id ? this.runAgent(parameters, subscriber) : { newMessages: [] };
  }
}

async function openPage({ threadId = randomUUID(), ...config } = {}) {
  const agent = new StoredAgent({ url: `${stage.proxy.url}/v1/agents/default/ag-ui`, threadId });
  const core = new CopilotKitCore({
    agents__unsafe_dev_only: { default: agent },
    headers: stage.headersOf("ann"),
    ...config,
  });
  const errors = [];
  core.subscribe({ onError: ({ error }) => void errors.push(error) });
  await core.connectAgent({ agent });

  async function run(parameters) {
    await core.runAgent({ agent, ...parameters });
    assert.deepEqual(errors, []);
  }
  function say(content) {
    agent.addMessage({ id: randomUUID(), role: "user", content });
    return run();
  }
  return { core, agent, threadId, run, say, texts: () => agent.messages.map(({ content }) => content ?? "") };
}

async function assertOpensElsewhere({ agent, threadId }) {
  assert.deepEqual(asJson((await openPage({ threadId })).agent.messages), asJson(agent.messages));
}

test("a tool that a second device approves shows its own result", async () => {
  const first = await openPage();
  const running = first.say("Go");
  (await stage.provider.next()).toolCall("erase", {}).finish();
  await running;

  const page = await openPage({ threadId: first.threadId });
  const { resume, toolResults } = interruptState(page.agent).resolve({ approved: true });
  for (const result of toolResults) page.agent.addMessage({ id: randomUUID(), role: "tool", ...result });
  assert.equal(page.texts().at(-1), '{"approved":true}');
  const resuming = page.run({ resume });
  (await stage.provider.nextTool("erase")).reply("gone");
  await stage.answer(resuming, "Done");

  assert.deepEqual(page.texts(), ["Go", "", "gone", "Done"]);
  await assertOpensElsewhere(page);
});

test("a tool of the page runs once, and its result opens on another device", async (t) => {
  t.mock.method(console, "warn", () => {});
  const handler = t.mock.fn(async () => ({ colour: "red" }));
  const tools = [{ name: "paint", description: "Paints", handler }];
  const page = await openPage({ tools });
  const running = page.say("Paint");
  (await stage.provider.next()).toolCall("paint", {}).finish();
  await stage.answer(running, "Red");

  const second = await openPage({ threadId: page.threadId, tools });
  assert.deepEqual([second.texts(), handler.mock.callCount()], [["Paint", "", '{"colour":"red"}', "Red"], 1]);
  await assertOpensElsewhere(page);
});

test("suggestions arrive, and leave the chat and the list of chats alone", async () => {
  const page = await openPage({
    headers: stage.headersOf("bob"),
    suggestionsConfig: [{ instructions: "Be curious" }],
  });
  const { changed, until } = watcher();
  page.core.subscribe({ onSuggestionsFinishedLoading: changed });
  await stage.answer(page.say("Hi"), "Hello");
  const suggestion = { title: "Weather", message: "Is it cold?" };
  const seen = await stage.answer(null, JSON.stringify({ suggestions: [suggestion] }));
  await until(() => !page.core.getSuggestions("default").isLoading);

  assert.deepEqual(seen.slice(1, 3), ["user: Hi", "assistant: Hello"]);
  assert.deepEqual(page.core.getSuggestions("default").suggestions, [{ ...suggestion, isLoading: false }]);
  assert.deepEqual(await stage.threads(page.threadId), [["user: Hi", "assistant: Hello"]]);
  const chats = await (
    await fetch(`${stage.server.url}/v1/chats`, { headers: stage.headersOf("bob") })
  ).json();
  assert.deepEqual(
    chats.data.map(({ id }) => id),
    [page.threadId],
  );
});

test("the page's context goes with the user's turn, so each prompt extends the last", async () => {
  const page = await openPage();
  const prompts = [];
  for (const value of ["/cart", "/help"]) {
    const id = page.core.addContext({ description: "The open page", value });
    const running = page.say("Where am I?");
    const call = await stage.provider.next();
    call.text("There").finish();
    await running;
    prompts.push(call.body.messages);
    page.core.removeContext(id);
  }

  assert.deepEqual(prompts[1].slice(0, 2), prompts[0]);
  assert.equal(prompts[1][0].content, "Be brief.");
  assert.match(JSON.stringify(prompts[1].at(-1)), /"user".*Where am I.*The open page.*help/);
  await assertOpensElsewhere(page);
});
