import assert from "node:assert/strict";
import { test } from "node:test";

import { IN_FIREFOX } from "./support/browser.js";
import {
  button,
  heading,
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

test("attachments reach the model and show in the thread", async (t) => {
  const page = await open(t);
  await page.locator("input[type=file]").setInputFiles([
    { name: "dot.png", mimeType: "image/png", buffer: Buffer.from(PIXEL, "base64") },
    { name: "naïve.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4") },
    { name: "wrong.txt", mimeType: "text/plain", buffer: Buffer.from("no") },
  ]);
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === "DELETE"),
    button(page, "Remove wrong.txt").click(),
  ]);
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
  const stored = (await server.api("GET", "/v1/files")).data;
  const [{ input }] = (await server.api("GET", "/v1/runs")).data;
  assert.deepEqual(input.flatMap((part) => part.file_id ?? []).sort(), stored.map(({ id }) => id).sort());
  assert.equal(stored.length, 2, "a file that was removed is deleted");
  if (IN_FIREFOX) return; // It saves the file, but Playwright hears of no download from an unpatched Firefox.
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "naïve.pdf").click()]);
  assert.equal(download.suggestedFilename(), "naïve.pdf");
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
  await heading(page, "Fork of Original").waitFor();
  await say(page, "Q3");
  (await provider.next()).text("A3").finish();
  await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Q1", "A1", "Q3", "A3"]);

  await page.goBack();
  await shows(page, "A2");
  await button(page, "Fork").click();
  await heading(page, "Fork of Original").waitFor();
  assert.deepEqual(await texts(page), ["Q1", "A1", "Q2", "A2"]);
});

test("a failed run names its cause and can be tried again, and the error then clears", async (t) => {
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("poet");
  await say(page, "Hi");
  (await provider.next()).refuse(401, "That key was revoked");
  await (await turnIs(page, 1, "failed")).getByText("That key was revoked").waitFor();
  await shows(page, "The model's provider refused this server's key.");
  const live = await transcript(page);
  await page.reload();
  await turnIs(page, 1, "failed");
  assert.equal(await transcript(page), live);

  await button(page, "Try again").dblclick();
  const call = await provider.next();
  assert.deepEqual(
    call.body.messages.map(({ content }) => content),
    ["Rhyme.", "Hi"],
  );
  call.text("Hello").finish();
  await turnIs(page, 2, "completed");
  assert.deepEqual(await texts(page), ["Hi", "Hello"]);
  assert.equal(await page.locator(".callout.failed:visible").count(), 0);
  assert.equal(await page.locator(".turn").count(), 2);
});

test("a refusal is worded for a person, and a file that is refused is not attached", async (t) => {
  await server.api("PUT", "/v1/agents/fleeting", {});
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("fleeting");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "none.txt", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  await page.getByRole("alert").getByText("none.txt was not attached. File: “none.txt” is empty.").waitFor();
  assert.equal(await button(page, "Send").isDisabled(), true);

  await server.api("DELETE", "/v1/agents/fleeting");
  await say(page, "Anyone?");
  await page.getByRole("alert").getByText("That agent no longer exists. Pick another.").waitFor();
  assert.equal(await messageBox(page).inputValue(), "Anyone?");
});

test("a deleted thread leaves the list, and its address says so", async (t) => {
  await server.api("POST", "/v1/threads", {
    messages: [{ role: "user", content: "Untitled, doomed" }],
  });
  const page = await open(t);
  const listed = page.getByRole("link", { name: "Untitled, doomed" });
  await listed.click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete thread").click();
  await listed.waitFor({ state: "detached" });

  await page.goBack();
  await page.getByRole("alert").getByText("That thread is not here. It may have been deleted").waitFor();
  assert.equal(await messageBox(page).isVisible(), true);
});
