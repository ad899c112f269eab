import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { ASKED, check, excerpt, hold, interactive, open, pickExample, urlBox, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

test.beforeEach(({ page }) => open(page));

test("opens empty, and names each model with its dates", async ({ page, request }) => {
  const { models } = await (await request.get("/api/health")).json();
  await expect(page.getByRole("heading", { name: "Paste a link" })).toBeVisible();
  for (const { name, version, trainedAt, newestThreat } of [models.link, models.request]) {
    const note = page.getByRole("definition").filter({ hasText: version });
    await expect(page.getByRole("term").filter({ hasText: name })).toBeVisible();
    const dates = await note.getByRole("time").evaluateAll((all) => all.map((time) => time.getAttribute("datetime")));
    expect(dates).toEqual([newestThreat ?? [], trainedAt].flat());
  }
  await expectAccessible(page);
});

test("works by keyboard alone, and announces the verdict", async ({ page }) => {
  await page.keyboard.type("en.wikipedia.org\n");
  await expect(page.getByRole("status")).toHaveText(/^No threat found, threat probability 0\.\d\d$/);
  await expectAccessible(page);

  await expect(page.getByRole("main")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(excerpt(page, "Judged URL")).toBeFocused();

  await urlBox(page).focus();
  await page.keyboard.type("example.com/next\n");
  await expect(excerpt(page, "Judged URL")).toHaveText("example.com/next");
});

test("bad input replaces the last verdict with an error, and stays in the box", async ({ page }) => {
  await check(page, "example.com");
  await expect(verdict(page)).toBeVisible();
  await check(page, "just some words");

  await expect(page.getByRole("main").getByRole("alert")).toContainText("No link was found");
  await expect(verdict(page)).toBeHidden();
  await expect(urlBox(page)).toHaveValue("just some words");
  await expectAccessible(page);
});

test("keeps what was typed before the page's scripts arrived", async ({ page }) => {
  const release = await hold(page, "**/*.js");
  await page.goto("/", { waitUntil: "commit" });
  await urlBox(page).fill("example.com/early");
  release();
  await interactive(page);
  await urlBox(page).press("Enter");
  await expect(excerpt(page, "Judged URL")).toHaveText("example.com/early");
});

for (const path of ["/", "/bulk"]) {
  test(`keeps each key that is pressed while ${path} comes to life`, async ({ page }) => {
    const release = await hold(page, "**/*.js");
    await page.addInitScript(() => {
      function typeOnceTakenOver() {
        const box = document.querySelector("textarea");
        if (window.hasTyped || !Object.keys(box).some((key) => key.startsWith("__react"))) return;
        window.hasTyped = true;
        for (const key of "late") document.execCommand("insertText", false, key);
      }
      // React tells its developer tools of a commit before it runs that commit's effects.
      window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
        supportsFiber: true,
        inject: () => 1,
        onCommitFiberRoot: () => queueMicrotask(typeOnceTakenOver),
      };
    });
    await page.goto(path, { waitUntil: "commit" });
    const box = page.locator("textarea").first();
    await box.fill("early, ");
    release();
    await interactive(page);
    await expect(box).toHaveValue("early, late");

    await page.getByRole("navigation").getByRole("link", { name: "Models" }).click();
    await page.waitForURL("**/models");
    await page.goBack();
    await expect(box).toHaveValue("early, late");
  });
}

test("an example of the API takes no edit that it would lose", async ({ page }) => {
  const release = await hold(page, "**/*.js");
  await page.goto("/api-docs", { waitUntil: "commit" });
  await expect(page.locator("textarea").first()).not.toBeEditable();
  release();
  await expect(page.locator("textarea").first()).toBeEditable();
});

test("says so when the server does not answer", async ({ page }) => {
  await page.route(ASKED, (route) => route.abort());
  await check(page, "example.com");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The server did not answer");
});

test("a slow check can be cancelled, and a late answer does not replace a newer one", async ({ page }) => {
  const release = await hold(page, ASKED, 2);
  await check(page, "example.com/slow");
  await expect(page.getByText("Checking…")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(urlBox(page)).toBeFocused();
  await expect(urlBox(page)).toHaveValue("example.com/slow");

  await Promise.all([page.waitForRequest(ASKED), page.keyboard.press("Enter")]);
  await check(page, "example.com/quick");
  await expect(verdict(page)).toBeVisible();
  release();
  await check(page, "example.com/last");
  await expect(page.getByRole("region", { name: "Checked in this tab" }).getByRole("listitem")).toHaveText([
    /last/,
    /quick/,
  ]);
});

test("keeps the text, the answer and the history over a visit to another page, and stores none", async ({
  page,
  context,
}) => {
  const history = page.getByRole("region", { name: "Checked in this tab" });
  await check(page, "example.com/first");
  await expect(verdict(page)).toBeVisible();
  await check(page, "example.com/second");
  await expect(history.getByRole("listitem")).toHaveText([/second/, /first/]);

  await urlBox(page).fill("half typed");
  await page.getByRole("link", { name: "API" }).click();
  await page.getByRole("link", { name: "Schemas" }).click();
  await page.waitForURL(/#schemas/);
  await page.getByRole("link", { name: "Bulk" }).click();
  await page.waitForURL("/bulk");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "HTTP API" })).toBeVisible();
  await page.goBack();
  await page.goBack();
  await expect(urlBox(page)).toHaveValue("half typed");
  await expect(excerpt(page, "Judged URL")).toHaveText("example.com/second");
  await history.getByRole("button", { name: "first" }).click();
  await expect(excerpt(page, "Judged URL")).toHaveText("example.com/first");
  await expect(urlBox(page)).toHaveValue("example.com/first");
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await page.evaluate(() => [sessionStorage.length, location.search + location.hash])).toEqual([0, ""]);

  await history.getByRole("button", { name: "Clear" }).click();
  await expect(page.getByRole("main")).not.toContainText("example.com");
});

test("on a phone, the verdict comes into view and a long URL does not widen the page", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await pickExample(page, "SQL injection");
  await expect(verdict(page)).toBeInViewport();
  const top = async (locator) => (await locator.boundingBox()).y;
  expect(await top(verdict(page))).toBeLessThan(await top(page.getByText("Harmless examples")));
  await check(page, `https://example.com/${"long".repeat(2000)}`);
  await expect(excerpt(page, "Judged URL")).toContainText("longlong");

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectAccessible(page);
});

test("every page has a strict policy with a fresh nonce, and sends no referrer", async ({ request }) => {
  const policies = new Set();
  for (const path of ["/", "/bulk", "/nowhere"]) {
    const headers = (await request.get(path)).headers();
    expect(headers["referrer-policy"]).toBe("no-referrer");
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'nonce-/);
    expect(headers["content-security-policy"]).not.toContain("unsafe");
    policies.add(headers["content-security-policy"]);
  }
  expect(policies.size).toBe(3);
});

test("the API page copies a command, and sends a file", async ({ page, context, baseURL }) => {
  await context.grantPermissions(["clipboard-write", "clipboard-read"]);
  await page.getByRole("link", { name: "API" }).click();
  const scan = page.locator("#scan");
  const file = { name: "my links.txt", mimeType: "", buffer: Buffer.from("a.example/mine") };
  await scan.getByLabel("Use a file of yours").setInputFiles(file);
  await scan.getByRole("button", { name: "Copy command" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `curl -i ${baseURL}/api/scan -H 'File-Name: my%20links.txt' --data-binary '@my links.txt'`,
  );
  await scan.getByRole("button", { name: "Send" }).click();
  await expect(scan.getByRole("status")).toContainText(/a\.example\/mine.*"file":"my links\.txt"/);
});

test("every command of the API page works as it is pasted", async ({ page }) => {
  await page.goto("/api-docs");
  await interactive(page);
  const commands = await page.locator("pre", { hasText: /^curl -i / }).allTextContents();
  expect(commands).toHaveLength(await page.getByRole("button", { name: "Copy command" }).count());
  for (const command of commands) {
    const reply = execFileSync("sh", ["-c", command], { cwd: tmpdir(), encoding: "utf8", stdio: "pipe" });
    // The gate's example is an attack, which it may refuse.
    expect(reply, command).toMatch(command.includes("/api/gate") ? /^HTTP\/1\.1 (20\d|403)/ : /^HTTP\/1\.1 200/);
    if (command.includes("--data")) expect(reply, command).toMatch(/malicious|suspicious|"matches"/);
  }
});
