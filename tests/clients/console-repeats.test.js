// Trying a run again, and sending a request again after its answer was lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  hasTexts,
  heading,
  losingAnswer,
  setUpConsole,
  shows,
  textBox,
  turnIs,
} from "./support/console.js";

const { provider, server, open, play } = await setUpConsole({
  config: () => `
    [agents.planner]
    model = "scripted/model"
    subagents = ["default"]`,
});

const all = async (path) => (await server.api("GET", `/v1/${path}`)).data;
const fail = (call) => call.refuse(401, "No");

test("Try again sends the model the same request, with the run's own settings", async (t) => {
  let first;
  const settings = {
    model: "scripted/other",
    instructions: "Be grim.",
    tools: ["weather"],
    client_tools: [{ name: "beep", description: "Beeps", parameters: { type: "object" } }],
  };
  const run = await play({ input: "Hi", ...settings }, (call) => fail((first = call)));
  const page = await open(t, `/#/threads/${run.thread_id}`);
  await button(page, "Try again").click();
  const call = await provider.next();
  assert.deepEqual(call.body, first.body);
  call.text("Hello").finish();
  await turnIs(page, 2, "completed");
});

test("Try again on a failed replay replays once more, and calls no tool", async (t) => {
  const askForWeather = (call) => call.toolCall("weather", { city: "Oslo" }).finish();
  const run = await play({ input: "Weather?" }, async (call) => {
    askForWeather(call);
    (await provider.nextTool("weather")).reply("sleet");
    (await provider.next()).text("Take a coat.").finish();
  });
  const replay = await server.api("POST", `/v1/runs/${run.id}/replay`, { background: true });
  fail(await provider.next());
  const page = await open(t, `/#/threads/${replay.thread_id}`);
  await button(page, "Try again").click();

  askForWeather(await provider.next());
  const call = await provider.next();
  assert.equal(call.body.messages.at(-1).content, "sleet");
  call.text("Stay in.").finish();
  await shows(page, "Stay in.");
  const replays = (await all("runs")).filter(({ replay_of }) => replay_of);
  assert.equal(replays.length, 2);
  assert.equal(new URL(page.url()).hash, `#/threads/${replays[0].thread_id}`);
});

test("Regenerate keeps the run's own settings, so that a replay calls no tool", async (t) => {
  const askForWeather = (call) => call.toolCall("weather", { city: "Oslo" }).finish();
  const run = await play({ input: "Weather?", instructions: "Be grim." }, async (call) => {
    askForWeather(call);
    (await provider.nextTool("weather")).reply("sleet");
    (await provider.next()).text("Take a coat.").finish();
  });
  const replay = await server.api("POST", `/v1/runs/${run.id}/replay`, { background: true });
  (await provider.next()).text("No idea.").finish();
  const page = await open(t, `/#/threads/${replay.thread_id}`);
  await turnIs(page, 1, "completed");
  await button(page, "Regenerate").click();

  askForWeather(await provider.next());
  const call = await provider.next();
  assert.equal(call.body.messages[0].content, "Be grim.");
  assert.equal(call.body.messages.at(-1).content, "sleet");
  call.text("Stay in.").finish();
  await shows(page, "Stay in.");
});

test("Try again, pressed again after a lost answer, starts one run", async (t) => {
  const run = await play({ input: "Hi" }, fail);
  const before = (await all("runs")).length;
  // The stream would show the new run, and take the button away.
  const prepare = (page) => page.route(/\/threads\/.*\/events/, () => {});
  const page = await open(t, `/#/threads/${run.thread_id}`, { prepare });
  await losingAnswer(page, "POST", /\/retry$/, () => button(page, "Try again").click());
  (await provider.next()).text("Hello").finish();
  await Promise.all([page.waitForResponse(/\/retry$/), button(page, "Try again").click()]);
  assert.equal((await all("runs")).length, before + 1);
});

test("a sub-agent's run is not offered to be tried again", async (t) => {
  const parent = await play({ agent: "planner", input: "Ask" }, async (call) => {
    call.toolCall("default", { input: "Do it" }).finish();
    fail(await provider.next());
    (await provider.next()).text("It failed").finish();
  });
  const [child] = await all(`runs?parent_run_id=${parent.id}`);
  const page = await open(t, `/#/threads/${child.thread_id}`);
  await shows(page, "The model's provider refused");
  assert.equal(await button(page, "Try again").count(), 0);
});

for (const [meanwhile, act, input] of [
  ["nothing", () => {}, "Report"],
  ["a correction", (page) => textBox(page, "Message").fill("Yearly report"), "Yearly report"],
  ["a reload", (page) => page.reload().then(() => button(page, "New schedule").click()), "Report"],
]) {
  test(`saving a schedule again after a lost answer and ${meanwhile} makes one`, async (t) => {
    const page = await open(t, "/#/schedules");
    await button(page, "New schedule").click();
    await textBox(page, "Message").fill("Report");
    await page.getByLabel("When").selectOption("cron");
    await textBox(page, "Cron expression").fill("0 9 1 1 *");
    await losingAnswer(page, "POST", /\/schedules$/, () => button(page, "Save").click());
    await act(page);
    await button(page, "Save").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    const schedules = await all("schedules");
    for (const { id } of schedules) await server.api("DELETE", `/v1/schedules/${id}`);
    assert.deepEqual(
      schedules.map(({ run }) => run.input),
      [input],
    );
  });
}

test("a schedule's message cannot be empty, or be emptied", async (t) => {
  await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run: { input: "Report" } });
  const before = await all("schedules");
  const page = await open(t, "/#/schedules");
  for (const opener of ["New schedule", "Edit schedule"]) {
    for (const text of ["", " \n "]) {
      await button(page, opener).click();
      await textBox(page, "Message").fill(text);
      await button(page, "Save").click();
      await page.getByRole("alert").getByText("Write the message").waitFor();
      await button(page, "Cancel").click();
    }
  }
  assert.deepEqual(await all("schedules"), before);
});

test("a note that is corrected after a lost answer is one note", async (t) => {
  const page = await open(t, "/#/memories");
  await button(page, "New note").click();
  await textBox(page, "Note").fill("Likes tae");
  await losingAnswer(page, "POST", /\/memories$/, () => button(page, "Save").click());
  await textBox(page, "Note").fill("Likes tea");
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await hasTexts(page.locator(".row .text"), ["Likes tea"]);
});

test("making and changing an agent after a lost answer is no conflict", async (t) => {
  const page = await open(t, "/#/new-agent");
  await textBox(page, "Name").fill("guide");
  await textBox(page, "Instructions").fill("Be brief.");
  await losingAnswer(page, "PUT", /\/agents\/guide$/, () => button(page, "Create").click());
  await button(page, "Create").click();
  await heading(page, "guide").waitFor();

  await textBox(page, "Instructions").fill("Be long.");
  await losingAnswer(page, "PUT", /\/agents\/guide$/, () => button(page, "Publish").click());
  await button(page, "Publish").click();
  await hasTexts(page.locator(".form [role=status]"), ["Version 2"]);
  await hasTexts(page.locator(".form [role=alert]"), ["", ""]);
});

for (const { name, opener, url } of [
  { name: "Fork", url: /\/fork$/ },
  { name: "Regenerate", url: /\/fork$/ },
  { name: "Regenerate", url: /\/retry$/ },
  { name: "Resend", opener: "Edit and resend", url: /\/threads$/ },
  { name: "Replay", opener: "Replay", url: /\/replay$/ },
]) {
  test(`${name}, pressed again after ${url} lost its answer, makes one thread`, async (t) => {
    const run = await play({ input: "Hello" }, (call) => call.text("Hi").finish());
    const [threads, runs] = [(await all("threads")).length, (await all("runs")).length];
    const page = await open(t, `/#/runs/${run.id}`);
    if (opener) await button(page, opener).click();
    const press = () => button(opener ? page.getByRole("dialog") : page, name).click();
    await losingAnswer(page, "POST", url, press);
    await press();
    await page.waitForURL((address) => !address.hash.includes(run.id));
    if (name !== "Fork") (await provider.next()).text("Again").finish();
    assert.equal((await all("threads")).length, threads + 1);
    assert.equal((await all("runs")).length, name === "Fork" ? runs : runs + 1);
  });
}
