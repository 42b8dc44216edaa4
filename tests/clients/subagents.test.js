// A sub-agent's pause, as the official clients show and answer it.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { asJson, useServer } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";
import { SDKS, openChat } from "./support/ai-sdk.js";

const stage = useServer({ more: 'subagents = ["helper"]\n[agents.helper]\ntools = ["erase", "locate"]' });

async function delegate(tool) {
  (await stage.provider.next()).toolCall("helper", { input: "Tidy up" }).finish();
  (await stage.provider.next()).toolCall(tool, {}).finish();
}

/** Lets the sub-agent and then its parent answer, and returns the result that the sub-agent saw. */
async function finish(sending) {
  const child = await stage.provider.next();
  child.text("Tidied").finish();
  assert.equal((await stage.answer(sending, "All done")).at(-1), "tool: Tidied");
  return child.body.messages.at(-1).content;
}

for (const client of SDKS) {
  describe(client.name, () => {
    const states = (chat) =>
      chat.messages[1].parts.flatMap(({ type, state }) => (state ? `${type} ${state}` : []));

    for (const approved of [true, false]) {
      test(`a second device ${approved ? "approves" : "denies"} a sub-agent's call`, async () => {
        const first = openChat(stage, client);
        await Promise.all([first.sendMessage({ text: "Go" }), delegate("erase")]);
        const { data } = await stage.history("ai-sdk", first.id);
        assert.deepEqual(data, asJson(first.messages));
        assert.deepEqual(states(first), ["tool-helper input-available", "tool-erase approval-requested"]);

        const chat = openChat(stage, client, { id: first.id, messages: data });
        chat.addToolApprovalResponse({ id: data[1].parts.at(-1).approval.id, approved });
        if (approved) (await stage.provider.nextTool("erase")).reply("erased");
        assert.match(await finish(chat.finished(1)), approved ? /erased/ : /denied/);
        const ending = approved ? "output-available" : "output-denied";
        assert.deepEqual(states(chat), ["tool-helper output-available", `tool-erase ${ending}`, "text done"]);

        await stage.answer(chat.sendMessage({ text: "Thanks" }), "Welcome");
        assert.equal((await stage.threads(chat.id)).length, 1);
      });
    }

    test("the page runs a sub-agent's client tool", async () => {
      const chat = openChat(stage, client, {
        onToolCall: ({ toolCall: { toolCallId } }) =>
          void chat.addToolOutput({ tool: "locate", toolCallId, output: "Oslo" }),
      });
      await Promise.all([
        chat.sendMessage({ text: "Go" }),
        delegate("locate")
          .then(() => finish(chat.finished(2)))
          .then((saw) => assert.equal(saw, "Oslo")),
      ]);
      assert.equal(chat.messages[1].parts.at(-1).text, "All done");
    });
  });
}

test("AG-UI resolves a sub-agent's interrupts, one after another", async () => {
  const agent = openAgent(stage);
  await Promise.all([agent.say("Go"), delegate("erase")]);
  const stored = await stage.history("ag-ui", agent.threadId);
  assert.deepEqual([stored.data, stored.interrupts], asJson([agent.messages, agent.pendingInterrupts]));
  const resolve = (approved) =>
    agent.runAgent({
      resume: agent.pendingInterrupts.map(({ id }) => ({
        interruptId: id,
        status: "resolved",
        payload: { approved },
      })),
    });

  const denying = resolve(false);
  (await stage.provider.next()).toolCall("erase", { less: true }).finish();
  await denying;
  const approving = resolve(true);
  (await stage.provider.nextTool("erase")).reply("erased");
  assert.equal(await finish(approving), "erased");

  const calls = agent.messages.flatMap(({ toolCalls }) => toolCalls ?? []).map(({ id }) => id);
  const results = agent.messages.flatMap(({ toolCallId }) => toolCallId ?? []);
  assert.deepEqual([calls.length, results.toSorted()], [3, calls.toSorted()]);
  await stage.answer(agent.say("Thanks"), "Welcome");
  assert.equal((await stage.threads(agent.threadId)).length, 1);
});
