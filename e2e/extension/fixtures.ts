import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { buildExtension } from "../../scripts/build/extension";
import { launch, type Running } from "./browser";
import { serve, SUSPICIOUS } from "./sites";

/** One build and one browser serve many tests. Each starts with nothing allowed, and no page of its may throw. */
export const test = base.extend<object, { folder: string; extension: Running }>({
  folder: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const parent = realpathSync(mkdtempSync(join(tmpdir(), "sentinel-extension-")));
      await buildExtension(join(parent, "extension"), { zips: [] });
      await use(join(parent, "extension"));
      rmSync(parent, { recursive: true });
    },
    { scope: "worker" },
  ],
  extension: [
    async ({ folder }, use) => {
      const running = await launch(folder, { serve });
      await use(running);
      await running.close();
    },
    { scope: "worker" },
  ],
  page: async ({ extension: { context, inside } }, use) => {
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(page);
    for (const each of context.pages()) if (each !== inside) await each.close();
    await inside.evaluate(async () => {
      const keys = Object.keys(await chrome.storage.local.get());
      await chrome.storage.local.remove(keys.filter((key) => key.startsWith("allowed:")));
    });
    expect(faults).toEqual([]);
  },
});

export { expect };

/** The warning may cut the navigation short. */
export async function visit(page: Page, url: string) {
  await page.goto(url, { waitUntil: "commit" }).catch((error) => expect(error.message).toMatch(/ABORTED|interrupted/));
}

/** It leaves the page alone until the warning has come: a browser takes a test's script for a user's touch. */
export async function expectWarning(page: Page, site: string) {
  await expect.poll(() => page.url()).toMatch(/^chrome-extension:\/\/\w+\/warning\.html$/);
  await expect(page.getByRole("alert").locator("strong")).toHaveText(site);
}

export async function goOn(page: Page) {
  await page.getByText("I know this site").click();
  await page.getByRole("button", { name: "Go on anyway" }).click();
  await expect(page.getByRole("heading", { name: "A page" })).toBeVisible();
}

/** What the toolbar shows for the tab in front. */
export function badge({ inside }: Running) {
  return inside.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    return chrome.action.getBadgeText({ tabId: id });
  });
}

/** A tab's navigations are judged in order. So a mark for a later one shows that those before it got no warning. */
export async function expectNoWarning(extension: Running, page: Page, url: string) {
  await page.goto(url);
  await page.goto(SUSPICIOUS);
  await expect.poll(() => badge(extension)).toBe("!");
  const { entries } = await (await page.context().newCDPSession(page)).send("Page.getNavigationHistory");
  expect(entries.at(-2)!.url).toBe(url);
}

/** The popup's page, behind the tab that it tells of. */
export async function openPopup({ context, inside }: Running) {
  const opened = context.waitForEvent("page");
  await inside.evaluate(() => chrome.tabs.create({ url: "popup.html", active: false }));
  return opened;
}
