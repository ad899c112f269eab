import { check, excerpt, hold, interactive, open, pickExample, urlBox, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

test.beforeEach(({ page }) => open(page));

test("opens empty, and names each model with its training date", async ({ page, request }) => {
  const { models } = await (await request.get("/api/health")).json();
  await expect(page.getByRole("heading", { name: "Paste a URL" })).toBeVisible();
  for (const { name, version, trainedAt } of [models.link, models.request]) {
    const note = page.getByRole("definition").filter({ hasText: version });
    await expect(page.getByRole("term").filter({ hasText: name })).toBeVisible();
    await expect(note.getByRole("time")).toHaveAttribute("datetime", trainedAt);
  }
  await expectAccessible(page);
});

test("works by keyboard alone, and announces the verdict", async ({ page }) => {
  await page.keyboard.type("en.wikipedia.org\n");
  await expect(page.getByRole("status")).toHaveText(/^No threat found, threat probability 0\.\d\d$/);
  await expectAccessible(page);

  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(excerpt(page, "Judged URL")).toHaveText(/Gated_recurrent_unit$/);
});

test("bad input replaces the last verdict with an error, and stays in the box", async ({ page }) => {
  await check(page, "example.com");
  await expect(verdict(page)).toBeVisible();
  await check(page, "just some words");

  await expect(page.getByRole("main").getByRole("alert")).toContainText("not a URL");
  await expect(verdict(page)).toBeHidden();
  await expect(urlBox(page)).toHaveValue("just some words");
  await expectAccessible(page);
});

test("a paste keeps its line breaks: a folded link is joined, and a list is refused", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write", "clipboard-read"]);
  async function paste(text: string) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    for (const key of ["ControlOrMeta+a", "ControlOrMeta+v", "Enter"]) await urlBox(page).press(key);
  }

  await paste("https://example.com/fol\nded");
  await expect(excerpt(page, "Judged URL")).toHaveText("https://example.com/folded");
  await paste("https://example.com/?a=1\nhttps://bad.example/");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("more than one URL");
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

test("says so when the server does not answer", async ({ page }) => {
  await page.route("/api/classify", (route) => route.abort());
  await check(page, "example.com");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The server did not answer");
});

test("shows that it is working, and a late answer does not replace a newer one", async ({ page }) => {
  const release = await hold(page, "/api/classify", 1);
  await check(page, "example.com/slow");
  await expect(page.getByText("Reading the URL")).toBeVisible();
  await expectAccessible(page);

  await check(page, "example.com/quick");
  await expect(verdict(page)).toBeVisible();
  const late = page.waitForEvent("requestfinished");
  release();
  await late;
  await check(page, "example.com/last");
  await expect(page.getByRole("region", { name: "Checked in this tab" }).getByRole("listitem")).toHaveText([
    /last/,
    /quick/,
  ]);
});

test("lists the tab's checks across pages, reopens and clears them, and stores none", async ({ page, context }) => {
  const history = page.getByRole("region", { name: "Checked in this tab" });
  await check(page, "example.com/first");
  await expect(verdict(page)).toBeVisible();
  await check(page, "example.com/second");
  await expect(history.getByRole("listitem")).toHaveText([/second/, /first/]);

  await page.getByRole("link", { name: "Bulk" }).click();
  await page.waitForURL("/bulk");
  await page.getByRole("link", { name: "Check", exact: true }).click();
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
