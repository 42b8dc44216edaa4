// The console by keyboard, on a long thread, and with text that looks like markup.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, drawn, link, say, setUpConsole, shows, texts, turnIs } from "./support/console.js";

const { provider, server, open, faults } = await setUpConsole();

async function tabTo(page, target, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  assert.fail(`the keyboard does not reach ${target}`);
}

test("a conversation, an approval, the timeline and stop need no mouse", async (t) => {
  const page = await open(t);
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("Refund");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("it\n");
  (await provider.next()).toolCall("refund", {}).finish();
  await tabTo(page, button(page, "Approve"), "Shift+Tab");
  await page.keyboard.press("Enter");
  (await provider.nextTool("refund")).reply("ok");
  (await provider.next()).text("Refunded");
  await shows(page, "Refunded");

  await tabTo(page, link(page, "Timeline"));
  await page.keyboard.press("Enter");
  await page.locator(".inspector:focus").waitFor();
  await page.keyboard.press("Escape");
  await link(page, "Timeline").and(page.locator(":focus")).waitFor();
  await tabTo(page, page.locator(".composer textarea"));
  await page.keyboard.press("Escape");
  await turnIs(page, 1, "cancelled");
  assert.deepEqual(await texts(page), ["Refund\nit", "Refunded"]);
});

test("in a thread of 1,000 messages, an answer touches only its own turn and leaves the reader in place", async (t) => {
  const messages = Array.from({ length: 1000 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `Message ${index}.`,
  }));
  const thread = await server.api("POST", "/v1/threads", { messages });
  const page = await open(t, `/#/threads/${thread.id}`);
  await shows(page, "Message 999.");
  assert.equal(await page.locator(".message").count(), 200);
  for (const first of [600, 400, 200, 0]) {
    await button(page, "Show earlier messages").click();
    await shows(page, `Message ${first}.`);
  }
  assert.deepEqual(
    await texts(page),
    messages.map(({ content }) => content),
  );
  assert.equal(await button(page, "Show earlier messages").count(), 0);

  const changes = await page.locator(".turn").evaluateHandle((history) => {
    const seen = [];
    const options = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => seen.push(...records)).observe(history, options);
    return seen;
  });
  await say(page, "One more");
  const call = (await provider.next()).text("line\n".repeat(100), "middle");
  await shows(page, "middle");
  const scroller = await page.locator(".scroller").elementHandle();
  await page.waitForFunction((box) => box.scrollHeight - box.scrollTop - box.clientHeight < 2, scroller);
  await scroller.evaluate(
    (box) =>
      new Promise((resolve) => {
        box.addEventListener("scrollend", resolve);
        box.scrollTop = 500;
      }),
  );
  call.text("line\n".repeat(100)).finish();
  await turnIs(page, 1, "completed");
  assert.equal(await scroller.evaluate((box) => box.scrollTop), 500);
  assert.equal(await changes.evaluate((seen) => seen.length), 0);
});

test("text from users, models and tools stays text", async (t) => {
  const markup = (source) => `<b class="injected">${source}</b><img src=x onerror=alert(1)>&amp;`;
  const page = await open(t);
  await say(page, markup("user"));
  (await provider.next())
    .reasoning(markup("reasoning"))
    .text(markup("model"))
    .toolCall("weather", { city: "<i class=injected>" })
    .finish();
  (await provider.nextTool("weather")).reply(markup("tool"));
  (await provider.next()).refuse(401, markup("provider"));
  await turnIs(page, 1, "failed");
  await link(page, "Timeline").click();
  await page.locator(".events").getByText("tool_result").click();

  await page.getByRole("navigation").getByText(markup("user")).waitFor();
  await drawn(page);
  const shown = await page.getByRole("main").textContent();
  for (const source of ["user", "reasoning", "tool"]) assert.ok(shown.includes(markup(source)), source);
  // An answer is Markdown, in which an entity stands for its character.
  assert.ok(shown.includes(markup("model").replace("&amp;", "&")), shown);
  assert.equal(await page.locator(".injected").count(), 0);
});

test("an attachment's address is a link, and is not loaded", async (t) => {
  const url = `${server.url}/picture.png`;
  const run = await server.api("POST", "/v1/runs", { input: [{ type: "image", url }], background: true });
  (await provider.next()).text("Seen").finish();
  const page = await open(t, `/#/threads/${run.thread_id}`);
  await turnIs(page, 1, "completed");
  assert.equal(await link(page, url).getAttribute("href"), url);
  assert.equal(await page.getByRole("main").locator("img").count(), 0);
});

test("the page's policy lets no script turn a string into markup", async (t) => {
  const page = await open(t);
  const refused = page.waitForEvent("console", (message) => /Trusted/.test(message.text()));
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>bold</b>")),
    /TrustedHTML/,
  );
  await refused;
  faults.length = 0;
});
