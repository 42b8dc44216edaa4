// Sending on a slow or failing connection.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hasTexts, messageBox, say, setUpConsole, texts, turnIs } from "./support/console.js";

const { provider, server, open } = await setUpConsole();

const outgoing = (page) => page.getByRole("list", { name: "Outgoing" }).locator("li > span");

/** Holds the next POST to `url`. Resolves to a function that lets `settle` deal with it. */
async function holdPost(page, url) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let isTaken = false;
  await page.route(url, async (route) => {
    if (isTaken || route.request().method() !== "POST") return route.fallback();
    isTaken = true;
    const settle = await released;
    await settle(route);
  });
  return (settle = (route) => route.fallback()) => release(settle);
}

async function answerTwice(page) {
  for (const text of ["First", "Second"]) (await provider.next()).text(text).finish();
  await turnIs(page, 2, "completed");
  assert.deepEqual(await texts(page), ["One", "First", "Two", "Second"]);
  await hasTexts(outgoing(page), []);
}

test("a slow first message is shown, a second follows it into the new thread, and a third stays typed", async (t) => {
  const page = await open(t);
  const release = await holdPost(page, /\/runs$/);
  await say(page, "One");
  await say(page, "Two");
  await messageBox(page).fill("Thr");
  await hasTexts(outgoing(page), ["One", "Sending…", "Two", "Waiting"]);

  release();
  await answerTwice(page);
  assert.equal(await messageBox(page).inputValue(), "Thr");
});

test("after a lost answer and a reload, the messages are still there, and each goes once", async (t) => {
  const { id } = await server.api("POST", "/v1/threads");
  const page = await open(t, `/#/threads/${id}`);
  const release = await holdPost(page, /\/runs$/);
  await say(page, "One");
  await say(page, "Two");
  release((route) => route.fetch().then(() => route.abort()));
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();

  await page.reload();
  await hasTexts(outgoing(page), ["One", "Sending failed", "Two", "Waiting"]);
  await button(page, "Send again").click();
  await answerTwice(page);
});

test("a message that failed can be edited, beside what was typed since", async (t) => {
  const page = await open(t);
  const release = await holdPost(page, /\/runs$/);
  await say(page, "One");
  await messageBox(page).fill("More");
  release((route) => route.abort());
  await button(page, "Edit").click();
  assert.equal(await messageBox(page).inputValue(), "One\n\nMore");
  await hasTexts(outgoing(page), []);
});

test("a message waits for its upload, and goes without what is typed meanwhile", async (t) => {
  const page = await open(t);
  const release = await holdPost(page, /\/files$/);
  const file = { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("Noted") };
  await page.locator("input[type=file]").setInputFiles(file);
  await say(page, "Read it");
  await page.getByText("Sending once the files are uploaded…").waitFor();
  await page.keyboard.type("Next");

  release();
  const call = await provider.next();
  assert.match(JSON.stringify(call.body.messages), /Noted.*Read it"/);
  call.text("Read").finish();
  await turnIs(page, 1, "completed");
  assert.equal(await messageBox(page).inputValue(), "Next");
});
