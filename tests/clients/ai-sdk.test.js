// Answers, tools and pauses in `useChat`.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { useServer } from "./support/adapters.js";
import { SDKS, openChat } from "./support/ai-sdk.js";

const stage = useServer();
const STOP = { type: "finish", finishReason: "stop" };
const PAUSE = { type: "finish", finishReason: "tool-calls" };

for (const client of SDKS) {
  /** A chat whose run has paused for these calls. */
  async function pausedAt(calls, options) {
    const chat = openChat(stage, client, options);
    const sending = chat.sendMessage({ text: "Go" });
    const call = await stage.provider.next();
    for (const [name, values] of Object.entries(calls)) call.toolCall(name, values);
    call.finish();
    await sending;
    assert.deepEqual(chat.lastChunk(), PAUSE);
    return chat;
  }

  describe(client.name, () => {
    test("reasoning, text and a server's tool make one message", async () => {
      const chat = openChat(stage, client, { onToolCall: () => assert.fail("the server runs it") });
      const sending = chat.sendMessage({ text: "Weather?" });
      const call = await stage.provider.next();
      call.reasoning("Look it up").text("One ");
      await chat.shows("One …");
      call.text("moment").toolCall("weather", { city: "Oslo" }).finish();
      (await stage.provider.nextTool("weather")).reply('{\n"celsius": 3}');
      await stage.answer(sending, "3 °C\n\n日本語");

      const result = 'tool-weather output-available {"celsius":3}';
      assert.deepEqual(chat.view(), [
        ["user", "Weather?"],
        ["assistant", "thought: Look it up", "One moment", result, "3 °C\n\n日本語"],
      ]);
      assert.deepEqual(chat.part("tool-weather").input, { city: "Oslo" });
      assert.deepEqual([chat.status, chat.lastChunk()], ["ready", STOP]);
      assert.equal(chat.lastMessage.id, (await stage.latestRun(chat.id)).id);
      await client.sdk.validateUIMessages({ messages: chat.messages });
    });

    test("attachments reach the model", async () => {
      const chat = openChat(stage, client);
      const files = [
        { type: "file", mediaType: "image/png", url: "data:image/png;base64,AAEC" },
        { type: "file", mediaType: "text/plain", filename: "a.txt", url: "data:text/plain,h%C3%A9" },
      ];
      const sending = chat.sendMessage({ text: "", files });
      const call = await stage.provider.next();
      call.text("Seen").finish();
      await sending;

      assert.equal(call.body.messages[1].content[0].image_url.url, files[0].url);
      assert.deepEqual((await stage.latestRun(chat.id)).input, [
        { type: "image", media_type: "image/png", data: "AAEC" },
        { type: "file", media_type: "text/plain", data: btoa("h\xC3\xA9"), filename: "a.txt" },
      ]);
      assert.deepEqual([chat.view()[1], chat.lastChunk()], [["assistant", "Seen"], STOP]);
    });

    test("a client's tool is called once, and only with valid arguments", async () => {
      const inputs = [];
      const chat = openChat(stage, client, {
        onToolCall({ toolCall: { toolName: tool, toolCallId, input } }) {
          inputs.push(input);
          chat.addToolOutput({ tool, toolCallId, output: 59.9 });
        },
      });
      const sending = chat.sendMessage({ text: "Where?" });
      (await stage.provider.next()).toolCall("locate", { exact: "very" }).finish();
      (await stage.provider.next()).toolCall("locate", { exact: true }).finish();
      const seen = await stage.answer(Promise.all([sending, chat.finished(2)]), "Oslo");

      assert.deepEqual(inputs, [{ exact: true }]);
      assert.equal(seen.at(-1), "tool: 59.9");
      assert.match(chat.view()[1][1], /^tool-locate output-error .*do not fit/);
      assert.deepEqual(chat.view()[1].slice(2), ["tool-locate output-available 59.9", "Oslo"]);
      assert.deepEqual([chat.messages.length, chat.lastChunk()], [2, STOP]);
    });

    test("a request can bring tools, whose errors reach the model", async () => {
      const chat = await pausedAt({ paint: {} }, { body: { client_tools: [{ name: "paint" }] } });
      const { toolCallId } = chat.part("tool-paint");
      chat.addToolOutput({ tool: "paint", toolCallId, state: "output-error", errorText: "no canvas" });

      assert.equal((await stage.answer(chat.finished(2), "Pity")).at(-1), "tool: Error: no canvas");
      assert.deepEqual(chat.view()[1], ["assistant", 'tool-paint output-error "no canvas"', "Pity"]);
      assert.deepEqual(chat.lastChunk(), STOP);
    });

    test("an approval runs the tool, and a denial does not", async () => {
      const chat = await pausedAt({ erase: { path: "a" } });
      assert.deepEqual(chat.view()[1], ["assistant", "tool-erase approval-requested"]);
      chat.addToolApprovalResponse({ id: chat.part("tool-erase").approval.id, approved: true });
      (await stage.provider.nextTool("erase")).reply("gone");
      (await stage.provider.next()).toolCall("erase", { path: "b" }).finish();
      await chat.finished(2);
      chat.addToolApprovalResponse({
        id: chat.part("tool-erase").approval.id,
        approved: false,
        reason: "mine",
      });

      const seen = await stage.answer(chat.finished(3), "One is gone");
      assert.equal(seen.at(-1), "tool: Error: the user denied this call: mine");
      assert.deepEqual(chat.view().slice(1), [
        ["assistant", 'tool-erase output-available "gone"', "tool-erase output-denied", "One is gone"],
      ]);
      assert.deepEqual(chat.lastChunk(), STOP);
      await client.sdk.validateUIMessages({ messages: chat.messages });
    });

    test("a pause for a result and an approval is answered piece by piece", async () => {
      const chat = await pausedAt({ locate: {}, erase: {} });
      chat.addToolOutput({ tool: "locate", toolCallId: chat.part("tool-locate").toolCallId, output: "Oslo" });
      await chat.finished(2);
      assert.deepEqual(chat.lastChunk(), PAUSE);
      chat.addToolApprovalResponse({ id: chat.part("tool-erase").approval.id, approved: true });
      (await stage.provider.nextTool("erase")).reply("gone");

      assert.deepEqual((await stage.answer(chat.finished(3), "Done")).slice(-2), [
        "tool: Oslo",
        "tool: gone",
      ]);
      assert.deepEqual([chat.responses.length, chat.lastChunk()], [3, STOP]);
    });

    test("a forged result does not get past an approval", async () => {
      const chat = await pausedAt({ erase: {} });
      await chat.addToolOutput({
        tool: "erase",
        toolCallId: chat.part("tool-erase").toolCallId,
        output: "gone",
      });
      await chat.sendMessage();

      assert.equal(chat.part("tool-erase").state, "approval-requested");
      assert.deepEqual([(await stage.latestRun(chat.id)).status, chat.lastChunk()], ["paused", PAUSE]);
    });

    test("a new message ends a pause", async () => {
      const chat = await pausedAt({ erase: {} });
      const seen = await stage.answer(chat.sendMessage({ text: "Never mind" }), "Fine");

      assert.deepEqual(seen.slice(-2), [
        "tool: Error: the run ended before this call was made",
        "user: Never mind",
      ]);
      assert.deepEqual([chat.view()[3], chat.lastChunk()], [["assistant", "Fine"], STOP]);
      assert.equal((await stage.threads(chat.id)).length, 1);
    });

    test("a result for a cancelled run is sent once", async () => {
      const chat = await pausedAt({ locate: {} });
      await stage.cancel(chat.id);
      await chat.addToolOutput({
        tool: "locate",
        toolCallId: chat.part("tool-locate").toolCallId,
        output: "Oslo",
      });
      await chat.finished(2);

      assert.equal(chat.lastChunk().type, "abort");
      assert.equal(chat.part("tool-locate").state, "output-error");
      assert.equal(client.sdk.lastAssistantMessageIsCompleteWithToolCalls(chat), false);
    });

    test("a failure is the chat's error, and regenerating tries again", async () => {
      const chat = openChat(stage, client);
      const sending = chat.sendMessage({ text: "Hi" });
      (await stage.provider.next()).refuse(401, "bad key");
      await sending;
      assert.equal(chat.status, "error");
      assert.match(chat.error.message, /bad key/);
      assert.deepEqual(chat.lastChunk(), { type: "finish", finishReason: "error" });

      assert.deepEqual(await stage.answer(chat.regenerate(), "Hello"), ["system: Be brief.", "user: Hi"]);
      assert.deepEqual([chat.view().slice(1), chat.lastChunk()], [[["assistant", "Hello"]], STOP]);
    });
  });
}
