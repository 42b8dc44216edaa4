// The ways in which a user gives files to a page.

import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

import { button } from "./console.js";

/** Drops files, given as their texts by name. */
export function drop(page, texts) {
  return page.locator(".drop-zone").evaluate((zone, texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, texts);
}

/** Drops a folder of the disk, which only Chromium lets a test do. */
export async function dropFolder(page, folder) {
  const { x, y } = await page.locator(".drop-zone").boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
}

/** Opens a picker by the keyboard, and chooses `files` in it. */
export async function pick(page, label, files) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).and(page.locator(":not([aria-disabled])")).press("Enter");
  await (await chooser).setFiles(files);
}

/** Writes a folder that lasts as long as the test, from its texts by path. */
export async function folderOf(t, texts) {
  const folder = await mkdtemp(path.join(tmpdir(), "runwire-upload-"));
  t.after(() => rm(folder, { recursive: true }));
  for (const [name, text] of Object.entries(texts)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
  }
  return folder;
}
