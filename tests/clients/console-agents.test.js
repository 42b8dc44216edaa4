// An agent's drafts and versions, trying it on its page, deleting it, and what a replay changes.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  hasTexts,
  heading,
  link,
  messageBox,
  say,
  setUpConsole,
  shows,
  textBox,
  turnIs,
} from "./support/console.js";

const ADMIN = "an-admin-key-for-the-console";
const { provider, server, openAs, play } = await setUpConsole({
  key: ADMIN,
  config: () => `
    [agents.greeter]
    model = "scripted/model"
    instructions_template = "Greet {{ context.name }}.\\nBe kind."
    tools = ["weather"]`,
});

const open = (t, path) => openAs(t, ADMIN, path);
const put = (path, definition) => server.api("PUT", `/v1/agents/${path}`, definition);
const published = async (name) => (await server.api("GET", `/v1/agents/${name}`)).definition.instructions;

async function differs(scope, removed, added) {
  await hasTexts(scope.locator("del"), removed);
  await hasTexts(scope.locator("ins"), added);
}

/** Answers the model's next call, and resolves to the texts that it was sent. */
async function answer(text) {
  const call = await provider.next();
  call.text(text).finish();
  return call.body.messages.map((message) => message.content);
}

test("a draft is saved, tried beside the editor, compared with the published version and published", async (t) => {
  await put("guide", { instructions: "Be brief.\nBe kind." });
  const page = await open(t, "/#/agents/guide");
  await textBox(page, "Instructions").fill("Be long.\nBe kind.");
  await button(page, "Save draft").click();
  await page.getByText("Version 2 is a draft. Users get version 1").waitFor();
  await differs(page, ["Be brief."], ["Be long."]);
  await hasTexts(page.locator("mark"), ["brief", "long"]);
  assert.equal(await published("guide"), "Be brief.\nBe kind.");

  await say(page, "Hello");
  assert.deepEqual(await answer("Hi"), ["Be long.\nBe kind.", "Hello"]);
  await turnIs(page, 1, "completed");
  await page.reload();
  await shows(page, "Hi");
  assert.equal(await textBox(page, "Instructions").inputValue(), "Be long.\nBe kind.");
  await say(page, "More");
  assert.deepEqual(await answer("Gladly"), ["Be long.\nBe kind.", "Hello", "Hi", "More"]);
  await turnIs(page, 2, "completed");
  await button(page, "New chat").click();
  await page.locator(".agent-chat .turn").first().waitFor({ state: "detached" });

  await button(page, "Publish").click();
  await page.getByText("Published as version 2.").waitFor();
  await hasTexts(page.locator(".version .badge"), ["Published"]);
  assert.equal(await published("guide"), "Be long.\nBe kind.");
});

test("any two versions are compared, and restoring the published one drops the draft", async (t) => {
  await put("many", { instructions: "a\nb\nc\nd", tools: ["weather"] });
  await put("many", { instructions: "Two" });
  await put("many?draft=true", { instructions: "b\nx\nd\ne", tools: ["weather", "refund"] });
  const page = await open(t, "/#/agents/many");
  await page.getByLabel("From version").selectOption("1");
  await hasTexts(page.locator(".changes dt"), ["Instructions", "Tools"]);
  await differs(page, ["a", "c"], ["x", "e", "refund"]);
  await page.getByLabel("To version").selectOption("1");
  await page.getByText("These versions are the same.").waitFor();

  await page.getByText("Version 2", { exact: true }).click();
  await button(page, "Restore version 2").click();
  await page.getByText("Published as version 4.").waitFor();
  assert.equal(await published("many"), "Two");
  assert.deepEqual((await server.api("GET", "/v1/agents?drafts=true")).data, []);
});

test("a colleague's draft is neither replaced nor published unseen", async (t) => {
  await put("shared", { instructions: "One" });
  const page = await open(t, "/#/agents/shared");
  for (const name of ["Save draft", "Publish"]) {
    await textBox(page, "Instructions").fill("Mine");
    await put("shared?draft=true", { instructions: `Before ${name}` });
    await button(page, name).click();
    await hasTexts(page.locator(".conflict pre"), [`Before ${name}`]);
  }
  assert.equal(await published("shared"), "One");
  await button(page, "Publish").click();
  await page.getByText("Published as version 4.").waitFor();
  assert.equal(await published("shared"), "Mine");
});

test("an agent that is only a draft is listed, keeps its name, and can be deleted", async (t) => {
  const page = await open(t, "/#/new-agent");
  await textBox(page, "Name").fill("unborn");
  await button(page, "Save draft").click();
  await page.getByText("Only admins can use it until you publish it.").waitFor();
  await link(page, "Agents").click();
  await link(page, "New agent").click();
  await textBox(page, "Name").fill("unborn");
  await button(page, "Create").click();
  await page.getByText("There is already an agent called “unborn”.").waitFor();

  await link(page, "Agents").click();
  await link(page, "unborn").click();
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Delete agent").click();
  await heading(page, "Agents").waitFor();
  assert.equal(await link(page, "unborn").count(), 0);
});

test("deleting an agent names the agents and schedules that need it", async (t) => {
  await put("clerk", { instructions: "File." });
  await put("boss", { subagents: ["clerk"] });
  await put("heir?draft=true", { subagents: ["clerk"] });
  for (const run of [{ agent: "clerk", input: "File it" }, { input: "Unrelated" }])
    await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run });
  const page = await open(t, "/#/agents/clerk");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await button(page, "Delete agent").click();
  assert.deepEqual((await asked).match(/(?<=• ).*/g), ["boss", "heir (its draft)", "“File it”"]);
  assert.equal(await published("clerk"), "File.");
});

test("an agent of the file whose template needs context says so, and is tried with it", async (t) => {
  const page = await open(t, "/#/agents/greeter");
  await say(page, "Hello");
  await page.getByText("This agent needs more context. Give a value for name").waitFor();
  await textBox(page, "Context as JSON").fill("Ann");
  await messageBox(page).press("Enter");
  await page.getByText("The context must be a JSON object").waitFor();
  await textBox(page, "Context as JSON").fill('{"name": "Ann"}');
  await messageBox(page).press("Enter");
  assert.deepEqual(await answer("Hi, Ann"), ["Greet Ann.\nBe kind.", "Hello"]);
  await shows(page, "Hi, Ann");
});

test("a replay starts from the run's instructions, and says what differs", async (t) => {
  const body = {
    agent: "greeter",
    input: "Hi",
    context: { name: "Bo" },
    additional_instructions: "No puns.",
  };
  const run = await play(body, async (call) => {
    call.toolCall("weather", { city: "Oslo" }).finish();
    (await provider.nextTool("weather")).reply("sleet");
    await answer("Take a coat.");
  });
  const page = await open(t, `/#/runs/${run.id}`);
  await button(page, "Replay").click();
  assert.equal(await textBox(page, "Instructions").inputValue(), "Greet Bo.\nBe kind.");
  await textBox(page, "Instructions").fill("Greet Bo.\nBe grim.");
  await button(page.getByRole("dialog"), "Replay").click();
  const comparison = page.getByRole("region", { name: "What differs" });
  await differs(comparison, ["Be kind."], ["Be grim."]);
  assert.equal((await answer("Stay in."))[0], "Greet Bo.\nBe grim.\n\nNo puns.");
  await hasTexts(comparison.locator("dt"), ["Instructions", "Tool calls", "Answer"]);
  await differs(
    comparison,
    ["Be kind.", 'weather {"city":"Oslo"}', "Take a coat."],
    ["Be grim.", "Stay in."],
  );
});

test("instructions that are left alone do not override those of the replay's version", async (t) => {
  await put("poet", { instructions: "Prose" });
  const run = await play({ agent: "poet", input: "Hi" }, (call) => call.text("Hello").finish());
  await put("poet?draft=true", { instructions: "Verse" });
  const page = await open(t, `/#/runs/${run.id}`);
  await button(page, "Replay").click();
  assert.equal(await textBox(page, "Instructions").inputValue(), "Prose");
  await page.getByLabel("Agent version").fill("2");
  await button(page.getByRole("dialog"), "Replay").click();
  assert.deepEqual(await answer("Hello"), ["Verse", "Hi"]);
  await page.getByText("Neither called a tool. The answer is the same.").waitFor();
  await differs(page, ["1", "Prose"], ["2", "Verse"]);
});

test("a tenant's admin drafts and tries its own agent, and can give a shared one no context", async (t) => {
  await server.api("PUT", "/v1/tenants/acme", { agents: ["greeter"] });
  const made = await fetch(`${server.url}/v1/keys`, {
    method: "POST",
    headers: { Authorization: `Bearer ${ADMIN}`, "Runwire-Tenant": "acme" },
    body: JSON.stringify({ owner: "boss", admin: true }),
  });
  const { key } = await made.json();
  const page = await openAs(t, key, "/#/new-agent");
  await textBox(page, "Name").fill("own");
  await textBox(page, "Instructions").fill("Be ours.");
  await button(page, "Save draft").click();
  await say(page, "Hello");
  assert.deepEqual(await answer("Hi"), ["Be ours.", "Hello"]);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Delete agent").click();
  await link(page, "greeter").click();
  await say(page, "Hello");
  await page.getByText("which your sign-in does not carry").waitFor();
  assert.equal(await page.getByText("Context", { exact: true }).isVisible(), false);
});
