// Typed text and attached files outlast leaving a page, a reload, and what another tab does.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  hasTexts,
  heading,
  link,
  messageBox,
  say,
  secondTab,
  setUpConsole,
  textBox,
  turnIs,
} from "./support/console.js";

const { provider, server, open, play } = await setUpConsole();

const chips = (page) => page.locator(".composer .chip");

async function attach(page, name) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from("Noted") };
  await page.locator("input[type=file]").setInputFiles(file);
  await hasTexts(chips(page), [name]);
}

async function sendAndFinish(page, text) {
  await say(page, text);
  const call = await provider.next();
  call.text("Read").finish();
  await turnIs(page, 1, "completed");
  return JSON.stringify(call.body.messages);
}

for (const remover of ["first", "second"]) {
  test(`removing a chip in the ${remover} tab deletes no file that the other has sent`, async (t) => {
    const first = await open(t);
    await attach(first, `${remover}.txt`);
    const second = await secondTab(first);
    await hasTexts(chips(second), [`${remover}.txt`]);
    const [removing, sending] = remover === "first" ? [first, second] : [second, first];
    assert.match(await sendAndFinish(sending, "Read it"), /Noted/);

    const methods = [];
    removing.on("request", (request) => methods.push(request.method()));
    await button(removing, `Remove ${remover}.txt`).click();
    assert.doesNotMatch(await sendAndFinish(removing, "Without"), /Noted/);
    assert.ok(!methods.includes("DELETE"));
    const { data } = await server.api("GET", "/v1/files");
    assert.ok(data.some(({ filename }) => filename === `${remover}.txt`));
  });
}

test("sending in one tab leaves the text of another, whichever was opened first", async (t) => {
  const typist = await open(t);
  const earlier = await secondTab(typist);
  await messageBox(earlier).waitFor();
  await messageBox(typist).fill("A long letter");
  await sendAndFinish(earlier, "Something else");

  const later = await secondTab(typist);
  assert.equal(await messageBox(later).inputValue(), "A long letter");
  await sendAndFinish(later, "A third thing");
  await typist.reload();
  assert.equal(await messageBox(typist).inputValue(), "A long letter");
});

test("a draft of release 0.2.0 is taken over", async (t) => {
  const page = await open(t);
  await messageBox(page).waitFor();
  await page.evaluate(() => localStorage.setItem("runwire.draft.new", '{"text": "From before"}'));
  await page.reload();
  assert.equal(await messageBox(page).inputValue(), "From before");
});

test("a reason and edited arguments follow their pause from the inbox to the chat, and go with it", async (t) => {
  await play({ input: "Refund it" }, (call) => call.toolCall("refund", { euros: 50 }).finish());
  const page = await open(t, "/#/inbox");
  await textBox(page, "Reason, if you deny").fill("Too much");
  await button(page, "Edit arguments").click();
  await textBox(page, "Arguments").fill('{"euros": 20}');

  await link(page, "Agents").click();
  await heading(page, "Agents").waitFor();
  await page.goBack();
  assert.equal(await textBox(page, "Reason, if you deny").inputValue(), "Too much");
  await link(page.locator(".inbox"), "Refund it").click();
  await turnIs(page, 1, "paused");
  await page.reload();
  assert.equal(await textBox(page, "Arguments").inputValue(), '{"euros": 20}');

  await button(page, "Deny").click();
  const call = await provider.next();
  assert.match(call.body.messages.at(-1).content, /Too much$/);
  call.text("Sorry").finish();
  await page.locator(".actions").waitFor({ state: "detached" });
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...localStorage })), /Too much/);
});

test("the agent editor says when it has unsaved changes, and keeps them until they are discarded", async (t) => {
  await server.api("PUT", "/v1/agents/guide", { instructions: "Be brief." });
  const page = await open(t, "/#/agents/guide");
  const status = page.locator(".form [role=status]");
  await textBox(page, "Instructions").fill("Be kind.");
  await button(page, "Publish").click();
  await hasTexts(status, ["Published as version 2."]);
  await textBox(page, "Instructions").fill("Be long.");
  await page.getByLabel("Remember notes about each user").check();
  await hasTexts(status, ["Unsaved changes"]);

  await link(page, "Chat").click();
  await heading(page, "Start a thread").waitFor();
  await page.goBack();
  await hasTexts(status, ["Unsaved changes"]);
  assert.equal(await textBox(page, "Instructions").inputValue(), "Be long.");
  assert.equal(await page.getByLabel("Remember notes about each user").isChecked(), true);
  await button(page, "Discard changes").click();
  assert.equal(await textBox(page, "Instructions").inputValue(), "Be kind.");
  await page.reload();
  await hasTexts(status, ["Version 2"]);
});

test("what is typed while an agent is being saved stays, as unsaved", async (t) => {
  await server.api("PUT", "/v1/agents/slow", {});
  const page = await open(t, "/#/agents/slow");
  await textBox(page, "Instructions").fill("First");
  await page.route(/\/v1\/agents\/slow$/, async (route) => {
    await textBox(page, "Instructions").fill("First, and more");
    await route.continue();
  });
  await button(page, "Publish").click();
  await hasTexts(page.locator(".version strong"), ["Version 2", "Version 1"]);
  assert.equal(await textBox(page, "Instructions").inputValue(), "First, and more");
  await hasTexts(page.locator(".form [role=status]"), ["Unsaved changes"]);
});

test("every dialog keeps its text through Escape and a reload, until Cancel", async (t) => {
  const run = await play({ input: "Hello" }, (call) => call.text("Hi").finish());
  await server.api("POST", "/v1/memories", { text: "Likes tea" });
  await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run: { input: "Report" } });
  for (const [path, opener, label] of [
    ["schedules", "New schedule", "Message"],
    ["schedules", "Edit schedule", "Message"],
    ["memories", "New note", "Note"],
    ["memories", "Edit note", "Note"],
    [`threads/${run.thread_id}`, "Rename thread", "Title"],
    [`threads/${run.thread_id}`, "Edit and resend", "Your message"],
    [`runs/${run.id}`, "Replay", "Instructions"],
  ]) {
    const page = await open(t, `/#/${path}`);
    const box = textBox(page.getByRole("dialog"), label);
    await button(page, opener).click();
    const original = await box.inputValue();
    await box.fill("Typed with care");
    await page.keyboard.press("Escape");
    await page.reload();
    await button(page, opener).click();
    assert.equal(await box.inputValue(), "Typed with care", opener);
    await button(page.getByRole("dialog"), "Cancel").click();
    await button(page, opener).click();
    assert.equal(await box.inputValue(), original, opener);
    await page.close();
  }
});
