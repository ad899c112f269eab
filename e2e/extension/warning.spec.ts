import { cpSync, rmSync } from "node:fs";
import { expectAccessible } from "../fixtures";
import { launch, putToSleep } from "./browser";
import { badge, expect, expectNoWarning, expectWarning, goOn, openPopup, test, visit } from "./fixtures";
import { DOUBTED, HONEST, MALICIOUS, SUSPICIOUS } from "./sites";

const SITE = "account-verify.example";

test("a malicious link gets a warning that says whose it is and why", async ({ page, extension }) => {
  await visit(page, `${MALICIOUS}/signin?name=<b>Ann</b>`);
  await expectWarning(page, SITE);
  await expect(page.getByRole("alert")).toContainText("made to look like PayPal’s");
  await expect(page.getByRole("button", { name: "Go back" })).toBeFocused();
  await expect.poll(() => badge(extension)).toBe("!!");

  for (const fold of ["Details", "I know this site"]) await page.getByText(fold).click();
  await expect(page.getByRole("group", { name: "Judged URL" })).toContainText(`${MALICIOUS}/signin?name=`);
  await expect(page.locator("a, b")).toHaveCount(0);
  await expectAccessible(page);
});

for (const link of ["here", "server", "script", "refresh", "file", "silent"]) {
  test(`the link “${link}” leads to the warning, and back from it`, async ({ page }) => {
    await page.goto(`${HONEST}/links`);
    // A page that is left within a second passes for a redirector.
    await page.waitForTimeout(1100);
    await page.getByRole("link", { name: link }).click({ noWaitAfter: true });
    await expectWarning(page, SITE);
    await page.getByRole("button", { name: "Go back" }).click();
    await expect.poll(() => page.url()).toBe(`${HONEST}/links`);
  });
}

test("a new tab is warned too, and going back closes it", async ({ page, extension }) => {
  await page.goto(`${HONEST}/links`);
  const opened = extension.context.waitForEvent("page");
  await page.getByRole("link", { name: "new tab" }).click();
  const tab = await opened;
  await expectWarning(tab, SITE);
  await Promise.all([
    tab.waitForEvent("close"),
    tab
      .getByRole("button", { name: "Go back" })
      .dispatchEvent("click")
      .catch(() => {}),
  ]);
  expect(page.url()).toBe(`${HONEST}/links`);
});

test("a sleeping worker wakes to warn, even of a page that has moved on", async ({ page }) => {
  await putToSleep(page);
  await visit(page, `${DOUBTED}/onward`);
  await expectWarning(page, "paypa1.example");
  await putToSleep(page);
  await page.reload();
  await expectWarning(page, "paypa1.example");
});

test("a page that holds its tab loses it", async ({ page, extension: { context } }) => {
  await putToSleep(page);
  await visit(page, `${MALICIOUS}/holding`);
  const warning = () => context.pages().find((each) => each.url().endsWith("/warning.html"));
  await expect.poll(warning).toBeDefined();
  await expectWarning(warning()!, SITE);
  await expect.poll(() => context.pages().filter((each) => each.url().startsWith(MALICIOUS))).toEqual([]);
});

test("padding gets no link past, and what cannot be judged is marked", async ({ page, extension }) => {
  const padding = `#${"a".repeat(40_000)}`;
  await page.goto(HONEST + padding);
  await expect.poll(() => badge(extension)).toBe("?");
  await visit(page, MALICIOUS + padding);
  await expectWarning(page, SITE);
});

test("a link that the model cannot be run on is marked, and never called clean", async ({ folder }, testInfo) => {
  const damaged = testInfo.outputPath("damaged");
  cpSync(folder, damaged, { recursive: true, filter: (path) => !path.endsWith(".wasm") });
  const extension = await launch(damaged);
  await (await extension.context.newPage()).goto(DOUBTED);
  await expect.poll(() => badge(extension)).toBe("?");
  await expect((await openPopup(extension)).getByRole("alert")).toContainText("The model could not be run");
  await extension.close();
  rmSync(damaged, { recursive: true });
});

test("a suspicious link only marks the toolbar, until the tab moves on", async ({ page, extension }) => {
  await page.goto(SUSPICIOUS);
  await expect.poll(() => badge(extension)).toBe("!");
  await expect(page.getByRole("heading")).toHaveText("A page");
  await page.goto(`${HONEST}/next`);
  await expect.poll(() => badge(extension)).toBe("");
});

test("only where the tab goes is judged, and only as a link", async ({ page, extension }) => {
  await expectNoWarning(extension, page, `${HONEST}/framing`);
  await expectNoWarning(extension, page, `${HONEST}/item?id=1%27%20UNION%20SELECT%20password%20FROM%20users--`);
});

test("going on is remembered for that site, until it is undone", async ({ page, extension }) => {
  await visit(page, `${MALICIOUS}/signin`);
  await expectWarning(page, SITE);
  await goOn(page);
  expect(page.url()).toBe(`${MALICIOUS}/signin`);
  await expect.poll(() => badge(extension)).toBe("!!");
  await putToSleep(page);
  await expectNoWarning(extension, page, `http://login.${SITE}/paypal`);

  const options = await extension.context.newPage();
  await options.goto(`${extension.origin}/options.html`);
  await expect(options.getByRole("listitem")).toHaveText(`${SITE}Undo`);
  await expectAccessible(options);
  await options.getByRole("button", { name: `Undo ${SITE}` }).click();
  await expect(options.getByRole("listitem")).toHaveCount(0);
  // The page comes back from the browser's cache, with no request.
  await page.evaluate(() => history.back());
  await expectWarning(page, SITE);
});

const NEIGHBOURS = {
  "another tenant": ["paypal-login.weebly.com", "paypal-signin.weebly.com"],
  "another folder of a platform": ["unbouncepages.com/paypal-login-verify", "unbouncepages.com/paypal-verify-login"],
};
for (const [name, [allowed, other]] of Object.entries(NEIGHBOURS)) {
  test(`going on does not cover ${name}`, async ({ page, extension }) => {
    await visit(page, `http://${allowed}/`);
    await expectWarning(page, allowed);
    await goOn(page);
    await expect(extension.inside.getByRole("listitem")).toHaveText(`${allowed}Undo`);
    await visit(page, `http://${other}/`);
    await expectWarning(page, other);
  });
}

test("going on to a link that only carries a site trusts neither that site nor the carrier", async ({
  page,
  extension,
}) => {
  await visit(page, `${HONEST}/search?q=${MALICIOUS}/signin`);
  await expectWarning(page, SITE);
  await goOn(page);
  await expect(extension.inside.getByRole("listitem")).toHaveText(`${SITE} inside a link of garden-club.exampleUndo`);
  await visit(page, `${HONEST}/search?q=${DOUBTED}/`);
  await expectWarning(page, "paypa1.example");
  await page.goto(HONEST);
  await visit(page, `${MALICIOUS}/signin`);
  await expectWarning(page, SITE);
});

test("on a file host, going on covers one link", async ({ page }) => {
  await visit(page, "http://transfer.sh/one/invoice.pdf.exe");
  await expectWarning(page, "transfer.sh");
  await goOn(page);
  await visit(page, "http://transfer.sh/two/invoice.pdf.exe");
  await expectWarning(page, "transfer.sh");
});

test("what this release stores is read, and what a later one stores is left alone", async ({ page, extension }) => {
  await extension.inside.evaluate(() =>
    chrome.storage.local.set({
      "allowed:paypa1.example": { version: 1, site: "paypa1.example" },
      "allowed:account-verify.example": { version: 2, site: "account-verify.example" },
    }),
  );
  await expectNoWarning(extension, page, `${DOUBTED}/`);
  await visit(page, MALICIOUS);
  await expectWarning(page, SITE);
});
