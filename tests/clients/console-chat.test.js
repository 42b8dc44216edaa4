import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  link,
  messageBox,
  say,
  setUpConsole,
  shows,
  texts,
  transcript,
  turnIs,
} from "./support/console.js";

const { provider, server, open } = await setUpConsole({
  config: () => `
    [agents.poet]
    model = "scripted/model"
    instructions = "Rhyme."`,
});

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

test("an answer streams in, with its reasoning folded, on a thread with its own address", async (t) => {
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("poet");
  await say(page, "Say hello");
  const call = await provider.next();
  assert.equal(call.body.messages[0].content, "Rhyme.");

  call.reasoning("A greeting is due.").text("Hello, ");
  await shows(page, "Hello,");
  assert.equal(await page.getByText("A greeting is due.").isVisible(), false);
  await page.getByText("Reasoning").click();
  call.text("fellow.").finish();

  const turn = await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Say hello", "Hello, fellow."]);
  assert.equal(await page.getByText("A greeting is due.").isVisible(), true);
  assert.equal(await turn.locator("footer .summary").textContent(), "poet · 120 tokens · $0.0004");
  assert.equal(await page.getByLabel("Agent").inputValue(), "poet");
  const [thread] = (await server.api("GET", "/v1/threads")).data;
  assert.equal(new URL(page.url()).hash, `#/threads/${thread.id}`);
  await page.locator("nav [aria-current]").getByText("Say hello").waitFor();
});

test("a tool call shows its arguments, then its result", async (t) => {
  const page = await open(t);
  await say(page, "Weather?");
  (await provider.next()).toolCall("weather", { city: "Oslo" }).finish();
  const tool = await provider.nextTool("weather");
  const card = page.locator(".tool");
  await card.getByText("Running").click();
  tool.reply("4 °C, sleet");
  (await provider.next()).text("Take a coat.").finish();

  await turnIs(page, 1, "completed");
  assert.deepEqual(await card.locator("pre").allInnerTexts(), ['{\n  "city": "Oslo"\n}', "4 °C, sleet"]);
  assert.equal(await card.locator(".badge").textContent(), "Done");
});

test("a pause takes an approval, a denial and a client tool's result, also after a reload", async (t) => {
  const page = await open(t);
  await say(page, "Refund both");
  (await provider.next())
    .toolCall("refund", { order: 1 })
    .toolCall("refund", { order: 2 })
    .toolCall("locate", {})
    .finish();
  await turnIs(page, 1, "paused");
  await page.reload();

  const [first, second, third] = [0, 1, 2].map((index) => page.locator(".action").nth(index));
  await button(first, "Approve").click();
  await second.getByRole("textbox").fill("Too old");
  await button(second, "Deny").click();
  await third.getByRole("textbox").fill("Bergen");
  await button(third, "Send result").click();
  const tool = await provider.nextTool("refund");
  assert.deepEqual(tool.arguments, { order: 1 });
  tool.reply("refunded");

  const call = await provider.next();
  const results = call.body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  assert.match(results.join("|"), /^refunded\|.*Too old.*\|Bergen$/);
  call.text("One refunded.").finish();
  await turnIs(page, 1, "completed");
  assert.deepEqual(await page.locator(".tool .badge").allTextContents(), ["Done", "Error", "Done"]);
  assert.equal(await page.locator(".action").count(), 0);
});

test("an approval shows every digit of a long id", async (t) => {
  const page = await open(t);
  await say(page, "Refund it");
  (await provider.next()).toolCall("refund", '{"order": 9007199254740993}').finish();
  assert.equal(await page.locator(".action pre").textContent(), '{\n  "order": 9007199254740993\n}');
});

test("attachments reach the model and show in the thread", async (t) => {
  const page = await open(t);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Attach files").click();
  await (
    await chooser
  ).setFiles([
    { name: "dot.png", mimeType: "image/png", buffer: Buffer.from(PIXEL, "base64") },
    { name: "naïve.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4") },
    { name: "wrong.txt", mimeType: "text/plain", buffer: Buffer.from("no") },
  ]);
  await button(page, "Remove wrong.txt").click();
  await say(page, "Look");
  const call = await provider.next();
  const { content } = call.body.messages.at(-1);
  assert.deepEqual(
    content.map(({ type }) => type),
    ["image_url", "file", "text"],
  );
  assert.equal(content[0].image_url.url, `data:image/png;base64,${PIXEL}`);
  call.text("A dot.").finish();

  await turnIs(page, 1, "completed");
  assert.equal(
    await page.getByAltText("dot.png").evaluate((image) => image.decode().then(() => image.naturalWidth)),
    1,
  );
  assert.equal(await link(page, "naïve.pdf").getAttribute("download"), "naïve.pdf");
});

test("stop keeps the text so far, and a queued message then gets its turn", async (t) => {
  const page = await open(t);
  await say(page, "First");
  (await provider.next()).text("Once upon");
  await shows(page, "Once upon");
  await say(page, "Second");
  await turnIs(page, 2, "queued");
  await say(page, "Third");
  await button(await turnIs(page, 3, "queued"), "Cancel").click();
  await turnIs(page, 3, "cancelled");

  await button(page, "Stop").click();
  await turnIs(page, 1, "cancelled");
  (await provider.next()).text("Done").finish();
  await turnIs(page, 2, "completed");
  await button(page, "Stop").waitFor({ state: "hidden" });
  assert.deepEqual(await texts(page), ["First", "Once upon", "Second", "Done", "Third"]);

  await page.reload();
  await turnIs(page, 3, "cancelled");
  assert.deepEqual(await texts(page), ["First", "Once upon", "Second", "Done", "Third"]);
});

test("a fork continues from a message, and leaves the thread as it was", async (t) => {
  const messages = ["Q1", "A1", "Q2", "A2"].map((content, index) => ({
    role: index % 2 ? "assistant" : "user",
    content,
  }));
  const thread = await server.api("POST", "/v1/threads", { title: "Original", messages });
  const page = await open(t, `/#/threads/${thread.id}`);
  await button(page.getByRole("article").filter({ hasText: "A1" }), "Fork from here").click();
  await page.getByRole("heading", { name: "Fork of Original" }).waitFor();
  await say(page, "Q3");
  (await provider.next()).text("A3").finish();
  await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Q1", "A1", "Q3", "A3"]);

  await page.goBack();
  await shows(page, "A2");
  await button(page, "Fork").click();
  await page.getByRole("heading", { name: "Fork of Original" }).waitFor();
  assert.deepEqual(await texts(page), ["Q1", "A1", "Q2", "A2"]);
});

test("a failed run names its cause, also after a reload", async (t) => {
  const page = await open(t);
  await say(page, "Hi");
  (await provider.next()).refuse(401, "That key was revoked");
  await (await turnIs(page, 1, "failed")).getByText("That key was revoked").waitFor();
  const live = await transcript(page);
  await page.reload();
  await turnIs(page, 1, "failed");
  assert.equal(await transcript(page), live);
});

test("a deleted thread leaves the list, and its address says so", async (t) => {
  const thread = await server.api("POST", "/v1/threads", {
    messages: [{ role: "user", content: "Untitled, doomed" }],
  });
  const page = await open(t);
  const listed = page.getByRole("link", { name: "Untitled, doomed" });
  await listed.click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete thread").click();
  await listed.waitFor({ state: "detached" });

  await page.goBack();
  const { error } = await (await fetch(`${server.url}/v1/threads/${thread.id}`)).json();
  await page.getByRole("alert").getByText(error.message).waitFor();
  assert.equal(await messageBox(page).isVisible(), true);
});
