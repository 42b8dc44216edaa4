// `useChat` through reloads, withdrawn attempts, cancels and restarts.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { useServer } from "./support/adapters.js";
import { SDKS, openChat } from "./support/ai-sdk.js";

const stage = useServer();
const STOP = { type: "finish", finishReason: "stop" };

for (const client of SDKS) {
  /** A chat that has been sent "Wr" so far. */
  async function inMidAnswer() {
    const chat = openChat(stage, client);
    const sending = chat.sendMessage({ text: "Hi" });
    const call = (await stage.provider.next()).text("Wr");
    await chat.shows("Wr");
    return { chat, sending, call };
  }
  const reload = ({ id, messages }, options) => openChat(stage, client, { id, messages, ...options });

  describe(client.name, () => {
    test("a reload in mid-answer ends with the whole answer, once", async () => {
      const { chat, sending, call } = await inMidAnswer();
      await Promise.all([chat.stop(), sending]);
      call.text("it");
      const page = reload(chat);
      const resuming = page.resumeStream();
      await page.shows("Writ");
      call.text("ten").finish();
      await resuming;
      assert.deepEqual([page.view().slice(1), page.lastChunk()], [[["assistant", "Written"]], STOP]);

      await page.resumeStream();
      assert.deepEqual([page.status, page.responses.at(-1)], ["ready", ""]);
    });

    test("an answer that ended while nobody listened is resumed, without its withdrawn attempts", async () => {
      const { chat, sending, call } = await inMidAnswer();
      await Promise.all([chat.stop(), sending]);
      call.cut();
      await stage.answer(stage.settled(chat.id), "Right");
      await chat.resumeStream();

      assert.deepEqual([chat.view().slice(1), chat.lastChunk()], [[["assistant", "Right"]], STOP]);
    });

    test("a reload in a pause asks for the approval again, and repeats no call", async () => {
      const chat = openChat(stage, client, {
        onToolCall: ({ toolCall: { toolCallId } }) =>
          void chat.addToolOutput({ tool: "locate", toolCallId, output: "Oslo" }),
      });
      const sending = chat.sendMessage({ text: "Go" });
      (await stage.provider.next()).toolCall("locate", {}).finish();
      (await stage.provider.next()).toolCall("erase", {}).finish();
      await Promise.all([sending, chat.finished(2)]);

      const page = reload({ id: chat.id }, { onToolCall: () => assert.fail("it has been run") });
      await page.resumeStream();
      assert.deepEqual(page.view(), chat.view().slice(1));
      page.addToolApprovalResponse({ id: page.part("tool-erase").approval.id, approved: true });
      (await stage.provider.nextTool("erase")).reply("gone");
      await stage.answer(page.finished(2), "Done");

      const tools = ['tool-locate output-available "Oslo"', 'tool-erase output-available "gone"'];
      assert.deepEqual([page.view(), page.lastChunk()], [[["assistant", ...tools, "Done"]], STOP]);
    });

    test("a withdrawn attempt is removed or marked, and the chat stays on its thread", async () => {
      const { chat, sending, call } = await inMidAnswer();
      call.toolCall("weather", {});
      await chat.shows("tool-weather");
      call.cut();
      await stage.answer(sending, "Right");

      const marked = ["Wr (withdrawn)", 'tool-weather output-error "the model did not finish this call"'];
      assert.deepEqual(chat.view()[1], ["assistant", ...(client.query ? [] : marked), "Right"]);
      assert.deepEqual([chat.status, chat.lastChunk()], ["ready", STOP]);
      await stage.answer(chat.sendMessage({ text: "Thanks" }), "Welcome");
      assert.deepEqual(await stage.threads(chat.id), [
        ["user: Hi", "assistant: Right", "user: Thanks", "assistant: Welcome"],
      ]);
    });

    test("a withdrawn call is no part of an edited history", async () => {
      const { chat, sending, call } = await inMidAnswer();
      call.toolCall("locate", {});
      await chat.shows("tool-locate");
      call.cut();
      await stage.answer(sending, "Right");
      chat.part("text").text = "Left";

      const seen = await stage.answer(chat.sendMessage({ text: "Sure?" }), "No");
      assert.deepEqual(seen.slice(1), ["user: Hi", "assistant: Left", "user: Sure?"]);
    });

    test("a cancel keeps the text so far", async () => {
      const { chat, sending } = await inMidAnswer();
      await stage.server.api("POST", `/v1/runs/${chat.lastMessage.id}/cancel`);
      await sending;

      assert.deepEqual(
        [chat.status, chat.view()[1], chat.lastChunk().type],
        ["ready", ["assistant", "Wr"], "abort"],
      );
    });

    for (const signal of ["SIGKILL", "SIGTERM"]) {
      test(`after a restart by ${signal}, the chat shows an error and resumes`, async () => {
        const { chat, sending } = await inMidAnswer();
        await stage.server.kill(signal);
        await sending;
        assert.equal(chat.status, "error");
        await stage.server.start();
        const call = await stage.provider.next();
        const resuming = chat.resumeStream();
        call.text("Right");
        await chat.shows("Right");
        call.finish();
        await resuming;

        const answer = chat.view()[1].filter((part) => client.query || part !== "Wr (withdrawn)");
        assert.deepEqual([chat.messages.length, answer], [2, ["assistant", "Right"]]);
        assert.deepEqual([chat.status, chat.lastChunk()], ["ready", STOP]);
      });
    }
  });
}
