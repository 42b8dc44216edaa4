// Answering a pause: in the chat, for a sub-agent, and in the inbox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hasTexts, link, say, setUpConsole, shows, turnIs } from "./support/console.js";

const { provider, server, open, play } = await setUpConsole({
  config: () => `
    [agents.planner]
    model = "scripted/model"
    subagents = ["clerk"]

    [agents.clerk]
    model = "scripted/model"
    description = "Makes refunds"
    tools = ["refund"]

    [agents.filer]
    model = "scripted/model"
    tools = ["tracker"]

    [mcp.tracker]
    command = ["false"]`,
});

const toolResults = (call) =>
  call.body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

async function pausedAt(t, script) {
  const page = await open(t);
  await say(page, "Refund it");
  script(await provider.next()).finish();
  await turnIs(page, 1, "paused");
  return page;
}

async function cancelAll() {
  const { data } = await server.api("GET", "/v1/runs?status=paused");
  for (const { id } of data) await server.api("POST", `/v1/runs/${id}/cancel`);
}

test("what the form shows is what is sent, after any change of mind, and a denial is no error", async (t) => {
  const page = await pausedAt(t, (call) =>
    call.toolCall("refund", { order: 1 }).toolCall("refund", { order: 2 }).toolCall("locate", {}),
  );
  await page.reload();
  const [first, second, third] = [0, 1, 2].map((index) => page.locator(".action").nth(index));
  await first.getByRole("textbox").fill("Not sure");
  await button(first, "Deny").click();
  await third.getByRole("textbox").fill("Oslo");
  await button(third, "Use as result").click();
  assert.equal(await button(page, "Send answers").isDisabled(), true);
  await button(second, "Deny").click();

  await button(first, "Approve").click();
  await second.getByRole("textbox").fill("Too old");
  await third.getByRole("textbox").fill("");
  await third.getByRole("textbox").pressSequentially("Bergen\nNorway\nEurope");
  assert.ok(await third.getByRole("textbox").evaluate((box) => box.scrollHeight <= box.clientHeight));
  await button(page, "Send answers").click();

  const tool = await provider.nextTool("refund");
  assert.deepEqual(tool.arguments, { order: 1 });
  tool.reply("refunded");
  const call = await provider.next();
  assert.match(toolResults(call).join("|"), /^refunded\|.*Too old\|Bergen\nNorway\nEurope$/);
  call.text("One refunded.").finish();
  for (const afterwards of [() => page.reload(), () => {}]) {
    await turnIs(page, 1, "completed");
    assert.deepEqual(await page.locator(".tool .badge").allTextContents(), ["Done", "Denied", "Done"]);
    assert.equal(await page.locator(".tool").nth(1).locator("section").last().textContent(), "ReasonToo old");
    assert.equal(await page.locator(".action, .tool .failed").count(), 0);
    await afterwards();
  }
});

test("edited arguments are checked, are the ones that run, and are the ones shown", async (t) => {
  const page = await pausedAt(t, (call) =>
    call.toolCall("refund", '{"order": 9007199254740993, "euros": 50}'),
  );
  await hasTexts(page.locator(".action dd"), ["9007199254740993", "50"]);
  await button(page, "Edit arguments").click();
  const editor = page.getByRole("textbox", { name: "Arguments" });
  const original = await editor.inputValue();
  await editor.fill("{euros");
  await button(page, "Approve").click();
  await page.getByRole("alert").getByText("The arguments of refund must be a JSON object").waitFor();

  await editor.fill(original.replace("50", "20"));
  await button(page, "Approve").click();
  const tool = await provider.nextTool("refund");
  assert.equal(tool.arguments.euros, 20);
  const gist = page.locator(".tool .gist");
  await hasTexts(gist, ["order: 9007199254740993, euros: 20"]);
  tool.reply("ok");
  (await provider.next()).text("Done").finish();
  await turnIs(page, 1, "completed");
  await page.reload();
  await hasTexts(gist, ["order: 9007199254740993, euros: 20"]);
});

test("a double click on Approve does not reach the pause that follows", async (t) => {
  const page = await pausedAt(t, (call) => call.toolCall("refund", { order: 1 }));
  const answers = [];
  page.on("request", (request) => request.url().endsWith("/actions") && answers.push(request.url()));
  await button(page, "Approve").click();
  (await provider.nextTool("refund")).reply("ok");
  (await provider.next()).toolCall("refund", { order: 2 }).finish();
  await page.locator(".action").getByText("order2").waitFor();
  await button(page, "Approve").dispatchEvent("click", { detail: 2 });

  await button(page, "Deny").click();
  const call = await provider.next();
  assert.match(toolResults(call).join("|"), /^ok\|.*denied/);
  call.text("One of two").finish();
  await turnIs(page, 1, "completed");
  assert.equal(answers.length, 2);
});

test("a pause that comes straight after an answer takes no press at first", async (t) => {
  const page = await pausedAt(t, (call) => call.toolCall("refund", { order: 1 }));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, "Deny").dispatchEvent("click");
  (await provider.next()).toolCall("refund", { order: 2 }).finish();
  const next = page.locator(".action").filter({ hasText: "order2" });
  // One frame at a time, far less than the wait.
  while ((await next.count()) === 0)
    await Promise.all([page.clock.runFor(16), server.api("GET", "/v1/runs?limit=1")]);
  assert.equal(await button(next, "Approve").isDisabled(), true);
  await page.clock.runFor(1000);
  assert.equal(await button(next, "Approve").isDisabled(), false);
  await cancelAll();
});

test("a sub-agent's pause shows in its parent's chat, and is answered there", async (t) => {
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("planner");
  await say(page, "Settle both");
  (await provider.next()).toolCall("clerk", { input: "One" }).toolCall("clerk", { input: "Two" }).finish();
  for (const order of [1, 2]) (await provider.next()).toolCall("refund", { order }, "same_id").finish();
  await hasTexts(page.locator(".actions > p:first-child"), Array(2).fill("The sub-agent clerk is waiting."));
  await page.reload();

  const [first, second] = [1, 2].map((order) =>
    page.locator(".actions").filter({ hasText: `order${order}` }),
  );
  await second.getByRole("textbox").fill("Twice");
  await button(first, "Approve").click();
  const tool = await provider.nextTool("refund");
  assert.deepEqual(tool.arguments, { order: 1 });
  tool.reply("ok");
  (await provider.next()).text("Refunded").finish();
  await first.waitFor({ state: "detached" });
  await button(second, "Deny").click();
  const child = await provider.next();
  assert.match(toolResults(child)[0], /Twice$/);
  child.text("Not refunded").finish();
  (await provider.next()).text("Settled").finish();
  await turnIs(page, 1, "completed");
  assert.equal(await page.locator(".actions").count(), 0);
});

test("an MCP server that is down shows in the chat, also after a reload", async (t) => {
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("filer");
  await say(page, "File it");
  const call = await provider.next();
  await shows(page, "The MCP server “tracker” is down");
  call.text("I cannot.").finish();
  await turnIs(page, 1, "completed");
  await page.reload();
  await shows(page, "The MCP server “tracker” is down");
});

test("the inbox has all that waits, a sub-agent's too, and answers it", async (t) => {
  await cancelAll();
  const own = await play({ input: "Refund mine" }, (call) => call.toolCall("refund", { order: 1 }).finish());
  const page = await open(t);
  await link(page, "Inbox 1").click();
  const parent = await play({ input: "Delegate", agent: "planner" }, async (call) => {
    call.toolCall("clerk", { input: "Refund theirs" }).finish();
    (await provider.next()).toolCall("refund", { order: 2 }).finish();
  });
  await hasTexts(page.locator(".inbox .title"), ["Refund mine", "Refund theirs"]);
  assert.equal(await link(page, "Parent run").getAttribute("href"), `#/runs/${parent.id}`);

  await button(page.locator(".inbox li").last(), "Deny").click();
  (await provider.next()).text("Refused").finish();
  (await provider.next()).text("Sorry").finish();
  await server.api("POST", `/v1/runs/${own.id}/cancel`);
  await hasTexts(page.locator(".inbox .outcome"), ["The run was cancelled.", "“refund” was denied by you."]);
  await button(page, "Clear answered").click();
  await hasTexts(page.locator(".inbox .title"), []);
  await page.getByText("Nothing is waiting for an answer.").waitFor();
  await link(page, "Inbox").waitFor();
});
