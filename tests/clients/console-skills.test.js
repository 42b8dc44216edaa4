// Skills in the console.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { IN_FIREFOX } from "./support/browser.js";
import { button, hasTexts, heading, link, setUpConsole } from "./support/console.js";
import { drop, dropFolder, folderOf, pick } from "./support/uploads.js";

const { open } = await setUpConsole();

const manifest = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nBe brief.`;
const versions = (page) => page.locator(".page .row .title");
const problem = (page, text) => page.getByRole("alert").getByText(text).waitFor();

async function openSkills(t) {
  const page = await open(t);
  page.on("dialog", (dialog) => dialog.accept());
  await link(page, "Skills").click();
  await heading(page, "Skills").waitFor();
  return page;
}

async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

test("a skill is uploaded, gets versions, changes its default and is deleted", async (t) => {
  const page = await openSkills(t);
  await drop(page, { "SKILL.md": manifest("notes", "Writes notes.") });
  await page.getByText("Writes notes.").waitFor();
  await link(page, "notes").click();
  await heading(page, "notes").waitFor();

  await drop(page, { "SKILL.md": manifest("notes", "Writes better notes.") });
  await hasTexts(versions(page), ["Version 2 Default", "Version 1 "]);
  await page.getByLabel("Make a new version the default").uncheck();
  await drop(page, { "SKILL.md": manifest("notes", "Writes odd notes.") });
  await hasTexts(versions(page), ["Version 3 ", "Version 2 Default", "Version 1 "]);

  await button(page, "Delete version 3").click();
  await hasTexts(versions(page), ["Version 2 Default", "Version 1 "]);
  await button(page, "Make default").press("Enter");
  await hasTexts(versions(page), ["Version 2 ", "Version 1 Default"]);
  assert.equal((await downloaded(page, "Download version 2")).name, "notes-2.zip");

  await button(page, "Delete skill").click();
  await page.getByText("No skills have been uploaded.").waitFor();
});

test("a picked folder keeps its paths, and its download can be uploaded as a zip", async (t) => {
  const page = await openSkills(t);
  const files = { "SKILL.md": manifest("charts", "Draws."), "scripts/draw.py": "pass" };
  await pick(page, "Choose a folder", await folderOf(t, files));
  const zip = await downloaded(page, "Download charts");
  assert.ok(zip.buffer.includes("charts/scripts/draw.py"));

  await link(page, "charts").click();
  await heading(page, "charts").waitFor();
  await pick(page, "Choose files", { ...zip, mimeType: "application/zip" });
  await hasTexts(versions(page), ["Version 2 Default", "Version 1 "]);
});

test("a dropped folder keeps its paths", { skip: IN_FIREFOX }, async (t) => {
  const page = await openSkills(t);
  await dropFolder(page, await folderOf(t, { "SKILL.md": manifest("maps", "Maps."), "a/b/c.txt": "c" }));
  assert.ok((await downloaded(page, "Download maps")).buffer.includes("maps/a/b/c.txt"));
});

test("files that are no skill, and a name that is taken, are refused with the cause", async (t) => {
  const page = await openSkills(t);
  await drop(page, { "readme.txt": "Hello" });
  await problem(page, /^There is no SKILL\.md\. Nothing was stored\.$/);
  await drop(page, { "SKILL.md": manifest("twice", "One.") });
  await link(page, "twice").waitFor();
  await drop(page, { "SKILL.md": manifest("twice", "Two.") });
  await problem(page, "A skill named “twice” exists. Open it to add a version.");
});
