import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

/** Generous, since it only matters when a test fails. */
export const DEADLINE_MS = 60_000;

/** The `chromium` on PATH, or the browser that CHROMIUM names. */
export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A fresh browser profile that closes with the test. */
export async function newProfile(t, browser, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(DEADLINE_MS);
  t.after(() => context.close());
  return context;
}
