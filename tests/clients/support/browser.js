import { execFileSync } from "node:child_process";

import { chromium, firefox } from "playwright-core";

/** Generous, since it only matters when a test fails. */
export const DEADLINE_MS = 60_000;

export const IN_FIREFOX = process.env.RUNWIRE_BROWSER === "firefox";

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** The `chromium` or `firefox-esr` on PATH, or the browser that CHROMIUM or FIREFOX names. */
export function launchBrowser() {
  // This channel drives an unpatched Firefox. Playwright 1.66 sends it commands that the ESR lacks.
  if (IN_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    });
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A fresh browser profile that closes with the test. */
export async function newProfile(t, browser, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(DEADLINE_MS);
  t.after(() => context.close());
  return context;
}
