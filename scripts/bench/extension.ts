import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { launch, putToSleep } from "../../e2e/extension/browser";
import { DOUBTED, HONEST, MALICIOUS } from "../../e2e/extension/sites";
import { buildExtension } from "../build/extension";
import { percentile, say, spread, whole } from "./report";

const RUNS = 9;
const WARM_VERDICTS = 1000;

/** From the order to go there until the warning's text is on the page, by the page's own clock. */
async function timeWarning(page: Page, url: string): Promise<number> {
  const started = Date.now();
  await page.goto(url, { waitUntil: "commit" }).catch(() => {});
  await page.getByRole("alert").waitFor();
  return (await page.evaluate<number>("window.warnedAt")) - started;
}

/** The built extension in Chromium. The URLs go to its worker as text: the browser visits only made-up hosts. */
export async function benchExtension(urls: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sentinel-bench-"));
  await buildExtension(join(folder, "extension"), { zips: [] });
  const { context, inside, close } = await launch(join(folder, "extension"));
  try {
    await context.addInitScript(`new MutationObserver(() => {
      if (document.querySelector("[role=alert]")) window.warnedAt ??= Date.now();
    }).observe(document, { childList: true, subtree: true })`);
    const page = await context.newPage();
    for (const [name, url, isAsleep] of [
      ["Asleep, to a warning", MALICIOUS, true],
      ["The same, loading the network", DOUBTED, true],
      ["Awake, to a warning", DOUBTED, false],
    ] as const) {
      const times: number[] = [];
      while (times.length < RUNS) {
        await page.goto(HONEST);
        await page.waitForTimeout(500);
        if (isAsleep) await putToSleep(page);
        times.push(await timeWarning(page, url));
      }
      say(name, `median ${whole(percentile(times, 0.5))} ms, slowest ${whole(percentile(times, 1))} ms, of ${RUNS}`);
    }
    const times = await inside.evaluate(
      async (some) => {
        const each: number[] = [];
        for (const url of some) {
          const started = performance.now();
          await chrome.runtime.sendMessage(["classify", [{ url }]]);
          each.push(performance.now() - started);
        }
        return each;
      },
      urls.slice(0, WARM_VERDICTS),
    );
    say("One verdict, with its message", spread(times));
  } finally {
    await close();
    rmSync(folder, { recursive: true });
  }
}
