import assert from "node:assert/strict";
import { test } from "node:test";

import { button, link, say, setUpConsole, shows, texts, turnIs } from "./support/console.js";

const KEY = "a-key-for-the-console-tests";
const { provider, server, open } = await setUpConsole({ key: KEY });

const dialog = (page) => page.getByRole("dialog", { name: "This server needs a key" });

async function enter(page, key) {
  await dialog(page).getByLabel("API key").fill(key);
  await page.keyboard.press("Enter");
}

test("it asks for a key until one is right, then opens the thread that the address names", async (t) => {
  const thread = await server.api("POST", "/v1/threads", {
    messages: [{ role: "user", content: "Private" }],
  });
  const page = await open(t, `/#/threads/${thread.id}`);
  await enter(page, "wrong");
  await dialog(page).getByText("did not accept that key").waitFor();
  await enter(page, ` ${KEY} `);
  await shows(page, "Private");

  await page.reload();
  await shows(page, "Private");
  await button(page, "Sign out").click();
  await dialog(page).waitFor();
  assert.equal(await page.getByText("Private").count(), 0);
});

test("streams are read with tickets, and the key is in no address", async (t) => {
  const page = await open(t);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await enter(page, KEY);
  await say(page, "Hello");
  const call = (await provider.next()).text("Hi");
  await shows(page, "Hi");
  await link(page, "Timeline").click();
  call.text(" there").finish();
  await page.locator(".events").getByText("execution_complete").waitFor();
  await turnIs(page, 1, "completed");

  assert.deepEqual(await texts(page), ["Hello", "Hi there"]);
  assert.equal(urls.filter((url) => /\/events\?.*ticket=/.test(url)).length, 2);
  assert.deepEqual(
    urls.filter((url) => url.includes(KEY)),
    [],
  );
});
