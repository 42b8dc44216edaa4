// Two of the AI SDK's clients on one chat.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { asJson, useServer } from "./support/adapters.js";
import { SDKS, openChat } from "./support/ai-sdk.js";

const stage = useServer();
const STOP = { type: "finish", finishReason: "stop" };
const turns = (...texts) => texts.flatMap((text) => [`user: ${text}`, `assistant: ${text}!`]);
const say = (chat, text) => stage.answer(chat.sendMessage({ text }), `${text}!`);
const history = async ({ id }) => (await stage.history("ai-sdk", id)).data;

for (const client of SDKS) {
  for (const onlyLast of [undefined, true]) {
    const open = (options) => openChat(stage, client, { onlyLast, ...options });
    const load = async (chat) => open({ id: chat.id, messages: await history(chat) });

    async function assertStored(chat) {
      const messages = await history(chat);
      assert.deepEqual(messages, asJson(chat.messages));
      await client.sdk.validateUIMessages({ messages });
    }

    async function paused() {
      const chat = open();
      const sending = chat.sendMessage({ text: "Go" });
      (await stage.provider.next()).text("May I?").toolCall("erase", { all: true }).finish();
      await sending;
      return chat;
    }

    describe(`${client.name}, sending ${onlyLast ? "one message" : "all messages"}`, () => {
      test("the history is what the client holds: files, reasoning and tools of each kind", async () => {
        const chat = open({
          onToolCall: ({ toolCall: { toolCallId, input } }) =>
            void chat.addToolOutput({
              tool: "locate",
              toolCallId,
              ...(input.exact ? { state: "output-error", errorText: "no signal" } : { output: 59.9 }),
            }),
        });
        const files = [
          { type: "file", mediaType: "image/png", filename: "dot.png", url: "data:image/png;base64,AAEC" },
          { type: "file", mediaType: "text/plain", url: "data:text/plain;base64,SGk=" },
        ];
        const sending = chat.sendMessage({ text: "Look", files });
        const first = (await stage.provider.next()).reasoning("Hm").text("One ", "moment");
        first.toolCall("weather", { city: "Oslo" }).finish();
        (await stage.provider.nextTool("weather")).reply('{"degrees":3}');
        (await stage.provider.next())
          .reasoning("Again")
          .toolCall("weather", {})
          .toolCall("unknown", {})
          .finish();
        (await stage.provider.nextTool("weather")).reply("down", 400);
        (await stage.provider.next()).toolCall("locate", {}).toolCall("locate", { exact: true }).finish();
        (await stage.provider.next()).reasoning("So").text("Cold").finish();
        await Promise.all([sending, chat.finished(2)]);
        await stage.answer(chat.sendMessage({ text: "Thanks", metadata: { device: "phone" } }), "Welcome");

        await assertStored(chat);
        await say(await load(chat), "More");
        assert.equal((await stage.threads(chat.id)).length, 1);
      });

      test("the history follows a failure, a regenerated answer, an edit and a cancel", async () => {
        const chat = open();
        await say(chat, "One");
        const failing = chat.sendMessage({ text: "Two" });
        (await stage.provider.next()).refuse(401, "No");
        await failing;
        assert.deepEqual(await history(chat), asJson(chat.messages));
        await stage.answer(chat.regenerate(), "2");
        await assertStored(chat);

        const editing = chat.sendMessage({ text: "Zwei", messageId: chat.messages[2].id });
        (await stage.provider.next()).text("Half");
        await chat.shows("Half");
        await Promise.all([stage.cancel(chat.id), editing]);
        await assertStored(chat);
        assert.deepEqual(
          chat.view().map(([, text]) => text),
          ["One", "One!", "Zwei", "Half"],
        );
      });

      test("a second device approves a call, and the run goes on", async () => {
        const first = await paused();
        await assertStored(first);
        const second = await load(first);
        await second.resumeStream();
        second.addToolApprovalResponse({ id: second.part("tool-erase").approval.id, approved: true });
        (await stage.provider.nextTool("erase")).reply("gone");
        await stage.answer(second.finished(2), "Done");
        await assertStored(second);

        await say(first, "Well?");
        assert.deepEqual(await stage.threads(first.id), [
          ["user: Go", "assistant: May I?", "tool: gone", "assistant: Done", ...turns("Well?")],
        ]);
      });

      test("a second device denies a call", async () => {
        const second = await load(await paused());
        const { id } = second.part("tool-erase").approval;
        second.addToolApprovalResponse({ id, approved: false, reason: "Too much" });
        await stage.answer(second.finished(1), "Fine");

        assert.equal(second.part("tool-erase").state, "output-denied");
        await assertStored(second);
      });

      test("a device that joins in mid-answer ends with that answer once", async () => {
        const first = open();
        const sending = first.sendMessage({ text: "Weather?" });
        (await stage.provider.next()).text("Wait").toolCall("weather", {}).finish();
        const tool = await stage.provider.nextTool("weather");
        const duringTool = await load(first);
        const following = duringTool.resumeStream();
        tool.reply("rain");
        const call = (await stage.provider.next()).reasoning("Hm").text("We");
        await Promise.all([first.shows("We"), duringTool.shows("We")]);
        const late = await load(first);
        call.text("t").finish();
        await Promise.all([sending, following]);
        await late.resumeStream();

        for (const device of [first, duringTool, late]) {
          await assertStored(device);
          assert.deepEqual(device.lastChunk(), STOP);
        }
      });

      test("devices that are behind add to the end, and wait for each other's answers", async () => {
        const first = open();
        await say(first, "A");
        const second = await load(first);
        await say(first, "B");
        assert.deepEqual(await say(second, "C"), ["system: Be brief.", ...turns("A", "B"), "user: C"]);

        const slow = first.sendMessage({ text: "D" });
        const call = await stage.provider.next();
        const waiting = second.sendMessage({ text: "E" });
        call.text("D!").finish();
        await stage.answer(Promise.all([slow, waiting]), "E!");
        assert.deepEqual(await stage.threads(first.id), [turns("A", "B", "C", "D", "E")]);
      });

      test("a device that has resumed an answer without its question stays on the thread", async () => {
        const first = open();
        await say(first, "A");
        const second = await load(first);
        const sending = first.sendMessage({ text: "B" });
        const call = (await stage.provider.next()).text("B");
        const resuming = second.resumeStream();
        await second.shows("B");
        call.text("!").finish();
        await Promise.all([sending, resuming]);
        await say(second, "C");
        await say(second, "D");

        assert.deepEqual(await stage.threads(first.id), [turns("A", "B", "C", "D")]);
      });
    });
  }
}
