// What the chat shows of an agent's work beside its words: outputs, sources, prunes, skills, checks and people.

import assert from "node:assert/strict";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";

import OpenAI from "openai";

import {
  button,
  exchanges,
  hasTexts,
  link,
  PHONE,
  setUpConsole,
  shows,
  textBox,
  turnIs,
} from "./support/console.js";
import { startIdentity } from "./support/identity.js";
import { listen } from "./support/net.js";
import { ROOT } from "./support/server.js";

const [ADMIN, BEA] = ["an-admin-key-for-the-console", "the-key-of-another-admin"];
const identity = await startIdentity([]);
after(identity.stop);
const ANN = identity.tokenOf("ann");

const hook = http.createServer(async (request, response) => {
  const { euros } = (await json(request)).content;
  const verdict = euros
    ? { action: euros > 500 ? "block" : "ask", reason: `${euros} euros is a lot.` }
    : { action: "allow" };
  response.end(JSON.stringify(verdict));
});
const hookUrl = await listen(hook);
after(() => hook.close().closeAllConnections());

const { provider, server, openAs, play } = await setUpConsole({
  key: ADMIN,
  config: () => `
    ${identity.config}
    agents = ["*"]

    [auth.keys.bea]
    keys = ["${BEA}"]
    admin = true

    [skills]
    paths = [${JSON.stringify(path.join(ROOT, "examples/skills/skills"))}]

    [hooks.limits]
    url = "${hookUrl}"
    on = ["input", "tool_call"]

    [models."scripted/small"]
    context_window = 2000

    [agents]
    analyst = { model = "scripted/model", sandbox = true }
    librarian = { model = "scripted/model", knowledge = ["docs"] }
    writer = { model = "scripted/model", skills = ["release-notes"] }
    guarded = { model = "scripted/model", tools = ["weather"], hooks = ["limits"] }
    forgetful = { model = "scripted/small", pruner = { summary_model = "scripted/model" } }`,
});

const openThread = (t, token, run, options) => openAs(t, token, `/#/threads/${run.thread_id}`, options);
const answer = async (text) => (await provider.next()).text(text).finish();

/** Plays a run that makes one call and then answers. */
function playCall(agent, tool, values, token) {
  const script = (call) => (call.toolCall(tool, values).finish(), answer("Done"));
  return play({ agent, input: "Go" }, script, token);
}

test("outputs that are pictures are shown, and every output is a download", async (t) => {
  const png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><script>alert(1)</script><rect width="2" height="1"/></svg>`;
  const command = `mkdir -p outputs; cd outputs; echo ${png} | base64 -d > a.png; echo '${svg}' > b.svg; echo '<p>' > c.html`;
  const page = await openThread(t, ANN, await playCall("analyst", "bash", { command }, ANN));
  await page.getByRole("img", { name: "a.png" }).waitFor();
  assert.equal(await page.getByRole("img", { name: "b.svg" }).evaluate((it) => it.tagName), "CANVAS");
  await hasTexts(page.locator(".outputs button"), ["a.png", "b.svg", "c.html"]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "b.svg").click()]);
  assert.equal(download.suggestedFilename(), "b.svg");
});

test("a citation opens its passage, from the text and from its chip", async (t) => {
  const passage = "An anvil can be returned within <b>30</b> days.";
  const { vectorStores } = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: ADMIN });
  const store = await vectorStores.create({ name: "docs" });
  await vectorStores.files.uploadAndPoll(store.id, new File([passage], "returns.txt"), {
    pollIntervalMs: 50,
  });
  const run = await play({ agent: "librarian", input: "Can I return it?" }, async (first) => {
    first.toolCall("search_knowledge", { query: "anvil" }).finish();
    const call = await provider.next();
    const marker = JSON.parse(call.body.messages.at(-1).content).sources[0].cite;
    call.text(`Yes!${marker} Nothing says so here: [m9.9].`).finish();
  });

  const page = await openThread(t, ADMIN, run);
  await shows(page, "Nothing says so here: [m9.9].");
  const dialog = page.getByRole("dialog", { name: "returns.txt" });
  for (const opener of [link(page, "1"), button(page, "1 returns.txt")]) {
    await opener.press("Enter");
    await hasTexts(dialog.getByRole("blockquote"), [passage]);
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
    assert.ok(await opener.evaluate((it) => it === document.activeElement));
  }
});

test("a prune's summary is folded before the answer that it made room for, and on the timeline", async (t) => {
  const thread = await server.api("POST", "/v1/threads", {
    messages: exchanges(Array(20).fill("word ".repeat(100))),
  });
  const page = await openThread(t, ADMIN, { thread_id: thread.id });
  await server.api("POST", `/v1/threads/${thread.id}/runs`, {
    agent: "forgetful",
    input: "Go on",
    background: true,
  });
  await answer("They traded words.");
  await answer("On");
  for (const afterwards of [() => page.reload(), () => link(page, "Timeline").click()]) {
    const turn = await turnIs(page, 1, "completed");
    await turn.scrollIntoViewIfNeeded();
    await turn
      .locator(".user + .aside:has(+ .assistant)")
      .getByText("Earlier messages were summarised")
      .click();
    await turn.getByText("They traded words.").waitFor();
    await afterwards();
  }
  const bar = page.locator("[data-type=prune]");
  await bar.getByText("Summary").click();
  await bar.getByText("They traded words.").waitFor();
});

test("a loaded skill is named in the chat and on the timeline", async (t) => {
  const run = await playCall("writer", "load_skill", { name: "release-notes" });
  const page = await openAs(t, ADMIN, `/#/runs/${run.id}`);
  await hasTexts(page.locator(".tool :is(.tool-name, .gist)"), ["Skill", "release-notes"]);
  await hasTexts(page.locator("[data-type=tool] :is(strong, .detail)"), ["Skill", "release-notes"]);
});

test("an admin sees every verdict, and an end user only those that did something", async (t) => {
  const run = await playCall("guarded", "weather", { euros: 900 }, ANN);
  const blocked = "A call was blocked · 900 euros is a lot.";
  for (const [token, label, name, verdicts] of [
    [ADMIN, "Checks: 1 allowed, 1 blocked", "limits", ["A message was allowed", blocked]],
    [ANN, "Checks: 1 blocked", "Check", [blocked]],
  ]) {
    const page = await openAs(t, token, `/#/runs/${run.id}`);
    await page.getByText(label).click();
    await hasTexts(
      page.locator(".checks li"),
      verdicts.map((text) => `${name} ${text}`),
    );
    await hasTexts(page.locator(".tool .badge"), ["Blocked"]);
    await hasTexts(page.locator("[data-type=hook] .detail"), verdicts);
  }
});

test("messages and approvals name whoever made them, unless that is the reader or the agent", async (t) => {
  const run = await play(
    { agent: "guarded", input: "Go" },
    (call) => call.toolCall("weather", { euros: 80 }).finish(),
    ANN,
  );
  const page = await openThread(t, ANN, run);
  await page.locator(".action").getByText("80 euros is a lot.").waitFor();
  const actions = [{ tool_call_id: run.pending_actions[0].tool_call_id, approved: true }];
  await server.api("POST", `/v1/runs/${run.id}/actions`, { actions }, BEA);
  (await provider.nextTool("weather")).reply("ok");
  await answer("Done");
  await turnIs(page, 1, "completed");
  await server.api(
    "POST",
    `/v1/threads/${run.thread_id}/messages`,
    { role: "assistant", content: "Bea here." },
    BEA,
  );

  const bylines = (page) => page.locator(".byline:not(:empty)");
  await hasTexts(bylines(page), ["Approved by bea", "bea"]);
  await page.reload();
  await hasTexts(bylines(page), ["Approved by bea", "bea"]);
  await turnIs(page, 1, "completed");

  const beas = await openAs(t, BEA, `/#/runs/${run.id}`);
  await hasTexts(bylines(beas), ["ann", "You"]);
  await hasTexts(beas.locator("[data-type=pause] .detail"), ["“weather” was approved by bea."]);
});

test("each argument of an approval is readable, and no character of it is hidden", async (t) => {
  const body = `Dear Bo 👩‍💻,\n\n${"A long line. ".repeat(60)}\n${"x".repeat(200)}\nAnn`;
  const email = {
    bcc: ["eve@example.com"],
    body,
    file: { name: "bill\u202Efdp.exe", pages: 2 },
    "c\u200Bc": "",
  };
  const run = await play({ input: "Send it" }, (call) => call.toolCall("refund", email).finish());
  const page = await openThread(t, ADMIN, run, PHONE);
  const shown = page.locator(".arguments");
  await hasTexts(shown.locator("dt"), ["body", "bcc", "file", "name", "pages", "cU+200Bc"]);
  assert.deepEqual(await shown.locator("p, code").allInnerTexts(), [
    body,
    "eve@example.com",
    "billU+202Efdp.exe",
    "2",
    '""',
  ]);
  assert.ok(
    await shown.evaluate((it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth),
  );

  await button(page, "Edit arguments").click();
  assert.match(await textBox(page, "Arguments").inputValue(), /bill\\u202Efdp/);
  await button(page, "Approve").click();
  const tool = await provider.nextTool("refund");
  assert.deepEqual(tool.arguments, email);
  tool.reply("Sent");
  await answer("Done");
});
