// Finding a run, seeing what its model was sent, and replaying it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hasTexts, heading, link, setUpConsole } from "./support/console.js";

const { provider, server, open, play } = await setUpConsole({
  config: () => `
    [agents.guide]
    model = "scripted/model"
    instructions = "Be brief.\\nBe kind."
    tools = ["weather"]
    subagents = ["default"]`,
});

const askForWeather = () =>
  play({ agent: "guide", input: "Weather?" }, async (call) => {
    call.toolCall("weather", { city: "Oslo" }).finish();
    (await provider.nextTool("weather")).reply("sleet");
    (await provider.next()).text("Take a coat.").finish();
  });

test("runs are filtered by status, agent, cause, time and parent, and the address keeps the filters", async (t) => {
  await play({ input: "Broken" }, (call) => call.refuse(401, "No"));
  const parent = await play({ agent: "guide", input: "Parent" }, async (call) => {
    call.toolCall("default", { input: "Child" }).finish();
    (await provider.next()).text("Small").finish();
    (await provider.next()).text("Large").finish();
  });
  const page = await open(t);
  await link(page, "Runs").click();
  const titles = page.locator(".row .title");
  await hasTexts(titles, ["Child", "Parent", "Broken"]);

  const set = async (label, value) => {
    const control = page.getByRole("search").getByLabel(label, { exact: true });
    if (await control.locator("option").count()) return control.selectOption(value);
    await control.fill(value);
    await control.blur();
  };
  for (const [label, value, expected] of [
    ["Status", "completed", ["Child", "Parent"]],
    ["Agent", "guide", ["Parent"]],
    ["Cause of failure", "authentication", ["Broken"]],
    ["After", "2999-01-01", []],
    ["Before", "2001-01-01", []],
    ["Parent run's id", parent.id, ["Child"]],
  ]) {
    await set(label, value);
    await hasTexts(titles, expected);
    await page.reload();
    await page.locator(".row, .page .empty:visible").first().waitFor();
    await hasTexts(titles, expected);
    await set(label, "");
    await hasTexts(titles, ["Child", "Parent", "Broken"]);
  }
  await link(page, "Parent").click();
  await heading(page, "Run 1 · guide").waitFor();
});

test("each model call of the timeline leads to its request", async (t) => {
  const run = await askForWeather();
  const page = await open(t, `/#/runs/${run.id}`);
  await link(page, "Request").nth(1).click();
  await heading(page, "Request 2").waitFor();
  const strings = await page.locator(".request pre").allTextContents();
  for (const text of ["Be brief.\nBe kind.", "Weather?", "sleet"]) assert.ok(strings.includes(text), text);

  await button(page, "JSON").click();
  const shown = JSON.parse(await page.locator(".request pre").textContent());
  assert.deepEqual(shown, await server.api("GET", `/v1/runs/${run.id}/requests/2`));
  await link(page, "Timeline").click();
  await heading(page, "Run 1 · guide").waitFor();
});

test("a replay with other instructions streams in beside its original", async (t) => {
  const run = await askForWeather();
  const page = await open(t, `/#/runs/${run.id}`);
  await button(page, "Replay").click();
  await page.getByLabel("Instructions").fill("Be grim.");
  await button(page.getByRole("dialog"), "Replay").click();
  const call = await provider.next();
  assert.equal(call.body.messages[0].content, "Be grim.");
  call.toolCall("weather", { city: "Oslo" }).finish();
  const last = await provider.next();
  assert.equal(last.body.messages.at(-1).content, "sleet");
  last.text("Stay ");

  const [original, replay] = ["Original", "Replay"].map((name) => page.getByRole("region", { name }));
  await replay.getByText("Stay").waitFor();
  last.text("in.").finish({ input: 900 });
  await hasTexts(original.locator(".parts > .text"), ["Weather?", "Take a coat."]);
  await hasTexts(replay.locator(".parts > .text"), ["Weather?", "Stay in."]);
  await hasTexts(page.locator(".figures div:nth-child(2) dd"), ["200", "1,000"]);
  const [left, right] = await Promise.all([original.boundingBox(), replay.boundingBox()]);
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
});
