// A thread's workspace: the tree, previews, downloads, and what each turn changed.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { button, hasTexts, link, PHONE, pollNow, say, setUpConsole, turnIs } from "./support/console.js";

const { provider, server, open } = await setUpConsole({
  config: () => `
    [agents.writer]
    model = "scripted/model"
    workspace = true`,
});

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const preview = (page) => region(page, "Preview");
const pick = (scope, path) => scope.getByTitle(path, { exact: true }).click();

async function put(id, path, body) {
  const url = `${server.url}/v1/threads/${id}/workspace/${encodeURIComponent(path)}`;
  assert.equal((await fetch(url, { method: "PUT", body })).status, 200);
}

async function threadWith(files) {
  const { id } = await server.api("POST", "/v1/threads", { metadata: { console_agent: "writer" } });
  for (const [path, body] of Object.entries(files)) await put(id, path, body);
  return id;
}

async function writeInTurn(page, number, files) {
  await say(page, `Request ${number}`);
  const call = await provider.next();
  for (const [path, content] of Object.entries(files)) call.toolCall("write_file", { path, content });
  call.finish();
  (await provider.next()).text("Done").finish();
  await turnIs(page, number, "completed");
}

test("tables, pictures and text are previewed, a page is only text, and any file downloads", async (t) => {
  const html = "<script>document.title = 'ran'</script>";
  const id = await threadWith({
    "data/people.csv": '\uFEFFname,note\r\n"Lee, Ann","said ""hi""\nand left"\r\n5" nail,\r\n',
    "data/prices.csv": "item;price\ntea;1,5",
    "data/long.tsv": `n\tm\n${"1\t2\n".repeat(600)}`,
    "dot.png": Buffer.from(PIXEL, "base64"),
    "a #1?.html": html,
    "large.txt": "x".repeat(1_000_001),
    "archive.zip": "PK\0\0",
  });
  const page = await open(t, `/#/threads/${id}`);
  await link(page, "Files").click();

  await pick(page, "data/people.csv");
  const cells = preview(page).locator("th, td");
  await hasTexts(cells, ["name", "note", "Lee, Ann", 'said "hi"\nand left', '5" nail', ""]);
  await pick(page, "data/prices.csv");
  await hasTexts(cells, ["item", "price", "tea", "1,5"]);
  await put(id, "data/prices.csv", "item;price\ncoffee;2");
  await pollNow(page);
  await hasTexts(cells, ["item", "price", "coffee", "2"]);
  await pick(page, "data/long.tsv");
  await preview(page).getByText("The first 500 of 600 rows").waitFor();
  await pick(page, "dot.png");
  assert.equal(await page.getByAltText("dot.png").evaluate((image) => image.naturalWidth), 1);
  await pick(page, "large.txt");
  await preview(page).getByText("too large to show here. Text and tables are shown up to 1 MB").waitFor();
  await pick(page, "archive.zip");
  await preview(page).getByText("This kind of file cannot be shown here.").waitFor();

  await pick(page, "a #1?.html");
  await hasTexts(preview(page).locator("pre"), [html]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal(await readFile(await download.path(), "utf8"), html);
});

test("the link comes with the first file, and each turn lists its own changes", async (t) => {
  const id = await threadWith({});
  const page = await open(t, `/#/threads/${id}`);
  await button(page, "Fork").waitFor();
  assert.equal(await link(page, "Files").count(), 0);
  await writeInTurn(page, 1, { "kept.txt": "same", "word.txt": "cold", "grown.txt": "a" });
  await link(page, "Files").waitFor();
  await put(id, "by-api.txt", "no turn made this");
  await writeInTurn(page, 2, { "kept.txt": "same", "word.txt": "warm", "grown.txt": "ab", "new.txt": "n" });

  await link(page, "Files").click();
  const turn = (number) => page.locator("details", { hasText: `Request ${number}` });
  for (const number of [1, 2]) await turn(number).locator("summary").click();
  await hasTexts(turn(1).locator("li"), ["grown.txtAdded", "kept.txtAdded", "word.txtAdded"]);
  await hasTexts(turn(2).locator("li"), ["grown.txtChanged", "new.txtAdded", "word.txtChanged"]);
  await pick(turn(1), "word.txt");
  await hasTexts(preview(page).locator("pre"), ["cold"]);
});

test("a file that went during a turn is listed as removed, and can still be read", async (t) => {
  const id = await threadWith({ "old.txt": "Gone now" });
  const client_tools = [{ name: "tidy", description: "Tidies", parameters: { type: "object" } }];
  const body = { agent: "writer", input: "Tidy up", client_tools, background: true };
  const run = await server.api("POST", `/v1/threads/${id}/runs`, body);
  (await provider.next()).toolCall("tidy", {}, "tidying").finish();
  await server.api("GET", `/v1/runs/${run.id}?wait=60`);
  await server.api("DELETE", `/v1/threads/${id}/workspace/old.txt`);
  const actions = [{ tool_call_id: "tidying", result: "ok" }];
  await server.api("POST", `/v1/runs/${run.id}/actions`, { actions });
  (await provider.next()).text("Done").finish();
  await server.api("GET", `/v1/runs/${run.id}?wait=60`);

  const page = await open(t, `/#/threads/${id}/files`);
  await page.getByText("This thread has no files.").waitFor();
  await page.locator("summary", { hasText: "Tidy up" }).click();
  await button(page, "old.txt Removed").click();
  await hasTexts(preview(page).locator("pre"), ["Gone now"]);
});

test("on a phone a preview takes the tree's place, and new files leave folds and focus alone", async (t) => {
  const id = await threadWith({ "notes/a.txt": "A", "b.txt": "B" });
  const page = await open(t, `/#/threads/${id}/files`, PHONE);
  await page.locator("summary", { hasText: "notes" }).press("Enter");
  await page.getByTitle("b.txt").press("Enter");
  await region(page, "Workspace").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");

  await put(id, "a.txt", "New");
  await pollNow(page);
  await hasTexts(region(page, "Workspace").getByRole("button"), ["a.txt3 B", "b.txt1 B"]);
  assert.equal(await page.evaluate(() => document.activeElement.title), "b.txt");
});
