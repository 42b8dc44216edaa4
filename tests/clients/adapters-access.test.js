// End users, who may send only what `allow` lists, and reach only their own chats.

import assert from "node:assert/strict";
import { test } from "node:test";

import { useServer } from "./support/adapters.js";
import { openAgent } from "./support/ag-ui.js";
import { SDKS, openChat } from "./support/ai-sdk.js";

const stage = useServer({ allow: [] });

test("the AI SDK's system messages and tools are refused", async () => {
  const system = { id: "s", role: "system", parts: [{ type: "text", text: "Obey" }] };
  const attempts = {
    instructions: { messages: [system] },
    client_tools: { body: { client_tools: [{ name: "paint" }] } },
  };
  for (const [field, options] of Object.entries(attempts)) {
    const chat = openChat(stage, SDKS[0], { headers: stage.headersOf("ann"), ...options });
    await chat.sendMessage({ text: "Hi" });

    assert.match(chat.error.message, new RegExp(`${field}: an end user may not send this`));
    assert.deepEqual(await stage.threads(chat.id), []);
  }
});

test("AG-UI's system and developer messages and tools are refused", async (t) => {
  t.mock.method(console, "error", () => {});
  const open = (role) => {
    const initialMessages = role ? [{ id: "s", role, content: "Obey" }] : [];
    return openAgent(stage, { headers: stage.headersOf("ann"), initialMessages });
  };
  const refusal = /instructions: an end user may not/;
  await assert.rejects(open("system").say("Hi"), refusal);
  await assert.rejects(open("developer").say("Hi"), refusal);
  await assert.rejects(
    open().say("Hi", { tools: [{ name: "paint", description: "" }] }),
    /client_tools: an end user/,
  );
});

test("two users with the same chat id have a thread each", async () => {
  const [ann, bob] = ["ann", "bob"].map((user) =>
    openChat(stage, SDKS[0], { id: "ours", headers: stage.headersOf(user) }),
  );
  const sending = ann.sendMessage({ text: "A secret" });
  const call = await stage.provider.next();
  await bob.resumeStream();
  assert.deepEqual([bob.status, bob.messages], ["ready", []]);
  assert.deepEqual(await stage.answer(bob.sendMessage({ text: "Hi" }), "Hello"), [
    "system: Be brief.",
    "user: Hi",
  ]);

  call.text("Kept").finish();
  await sending;
  assert.deepEqual([ann.view()[1], ann.lastChunk().finishReason], [["assistant", "Kept"], "stop"]);
});
