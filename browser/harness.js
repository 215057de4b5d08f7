// Starts the server and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export async function startServer() {
  const program =
    process.env.GRUNDY ?? fileURLToPath(new URL("../target/release/grundy", import.meta.url));
  const child = spawn(program, ["serve", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  for await (const url of createInterface({ input: child.stdout })) {
    return { url, stop: () => child.kill() };
  }
  throw new Error(`${program} printed no address`);
}

export function startBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/** Waits until the page has nothing in hand, the engine's reply included. @param {import("playwright-core").Page} page */
export const settled = (page) => page.waitForSelector('body[aria-busy="false"]');
