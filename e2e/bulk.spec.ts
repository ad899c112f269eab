import { readFile } from "node:fs/promises";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import type { Page } from "@playwright/test";
import { eml, logLine, workbook } from "../lib/readers/test-files";
import { drop } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const HONEST = "https://www.wikipedia.org/";
const LOOKALIKE = "https://paypa1.com/signin";

const rowsOf = (page: Page) => page.locator("tbody tr[aria-rowindex]");
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

function choose(page: Page, name: string, content: string | Buffer) {
  return page.getByLabel("Choose files").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

async function exported(page: Page, format: string, encoding = "utf8") {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Export ${format}`).click()]);
  return readFile(await download.path(), encoding);
}

test.beforeEach(async ({ page }) => {
  await page.goto("/bulk", { waitUntil: "networkidle" });
});

test("an e-mail is dropped, looked into and exported", async ({ page }) => {
  await expectAccessible(page);
  const mail = eml({
    html: `<a href="${LOOKALIKE}">https://www.paypal.com/</a>`,
    attachments: [
      ["note.txt", "text/plain", "Thank you."],
      ["earlier.eml", "message/rfc822", eml({ text: `See ${HONEST}.` })],
    ],
  });
  await drop(page, "Rückfrage.eml", mail);

  await expect(rowsOf(page)).toHaveText([
    /paypa1\.com.*text shows www\.paypal\.com/,
    /Skipped.*note\.txt/,
    /wikipedia/,
  ]);
  await expect(page.locator("main a")).toHaveCount(0);
  await expectAccessible(page);

  const first = rowsOf(page).first().getByRole("button");
  await first.press("Enter");
  await expect(page.getByRole("dialog", { name: "Rückfrage.eml › HTML" })).toContainText("but it leads to paypa1.com");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(first).toBeFocused();

  expect(JSON.parse(await exported(page, "JSON")).results).toMatchObject([
    { url: LOOKALIKE, source: { file: "Rückfrage.eml", part: "HTML" } },
    { error: { code: "skipped" }, source: { part: "note.txt" } },
    { url: HONEST, verdict: "benign", source: { part: "earlier.eml › Text" } },
  ]);
  await button(page, "1 Misleading links").click();
  await expect(rowsOf(page)).toHaveText([/paypa1/]);
});

test("a spreadsheet has each column of URLs scanned, and is exported without a formula", async ({ page }) => {
  const rows = [
    ["Links reported in March"],
    [],
    ["Found at URL", "Link"],
    ["a.example", { text: "Sign in", link: LOOKALIKE }],
    ["b.example", "=1+2"],
    ["c.example", HONEST],
  ];
  await choose(page, "reports.xlsx", workbook({ March: rows }));
  await expect(rowsOf(page)).toHaveCount(6);
  await expectAccessible(page);

  expect(Papa.parse(await exported(page, "CSV"), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { url: "a.example", column: "Found at URL" },
    { url: LOOKALIKE, verdict: expect.stringMatching(/malicious|suspicious/), part: "March", line: "4" },
    { url: "b.example" },
    { url: "'=1+2", verdict: "error", line: "5" },
    { url: "c.example" },
    { url: HONEST, verdict: "benign", line: "6" },
  ]);
  const book = unzipSync(await exported(page, "Excel", null));
  expect(strFromU8(book["xl/worksheets/sheet1.xml"])).toContain(">=1+2</t>");
  await expect(page.locator("main").getByRole("alert")).toContainText("Not all of the input was read. 1 line");
});

test("a paste on a phone is sorted, filtered, copied defanged and cleared", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 360, height: 740 });
  await page
    .getByLabel("Text", { exact: true })
    .fill(`On 3.4.2026 a user left ${HONEST} for hxxps://paypa1[.]com/signin.`);
  await page.keyboard.press("Control+Enter");
  await expect(rowsOf(page)).toHaveText([/wikipedia/, /paypa1/]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);

  await button(page, "Verdict").click();
  await expect(rowsOf(page)).toHaveText([/paypa1/, /wikipedia/]);
  await button(page, /^1 No threat found$/).click();
  await expect(rowsOf(page)).toHaveText([/wikipedia/]);
  await button(page, "Copy defanged").click();
  await expect(page.getByText("Copied 1 URL")).toBeAttached();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("hxxps://www[.]wikipedia[.]org/");

  await button(page, "Clear").click();
  await expect(page.locator("body")).not.toContainText("wikipedia");
});

test("a log of 50,000 lines is summed up by client, and only the rows in view are drawn", async ({ page }) => {
  const lines = Array.from({ length: 49_999 }, (_, index) => logLine(`GET /news/${index % 50} HTTP/1.1`));
  const attack = logLine("GET /get?file=../../../../etc/passwd HTTP/1.1", "203.0.113.9", 403);
  await choose(page, "access.log", [...lines, attack].join("\n"));
  await expect(page.getByRole("table")).toHaveAttribute("aria-rowcount", "50001", { timeout: 90_000 });

  await page.getByRole("table").evaluate((table) => table.parentElement!.scrollTo(0, table.clientHeight));
  await expect(rowsOf(page).last()).toContainText("Line 50000 · 203.0.113.9");
  expect(await rowsOf(page).count()).toBeLessThan(50);

  await page.getByRole("region", { name: "Flagged by client" }).getByText("203.0.113.9").click();
  await expect(rowsOf(page)).toHaveText([/etc\/passwd/]);
  await expectAccessible(page);
  await rowsOf(page).click();
  await expect(page.getByRole("dialog")).toContainText("Where the attack is");
});

test("each count shows exactly its rows, and all of it outlives a visit to another page", async ({ page }) => {
  const lines = [
    logLine("GET /.env HTTP/1.1", "192.0.2.7"),
    logLine("GET /get?file=../../../../etc/passwd HTTP/1.1", "192.0.2.70"),
    logLine("GET /other/traversal/192.0.2.70 HTTP/1.1", "192.0.2.7"),
  ].join("\n");
  await page.getByLabel("Text", { exact: true }).fill(lines);
  await button(page, "Scan text").click();
  await page.getByLabel("Filter the rows").fill("nothing has this");
  expect((await page.getByRole("table").boundingBox()).width).toBeGreaterThan(0.9 * page.viewportSize().width);

  const counts = await page.locator("[aria-pressed]:enabled").all();
  expect(counts.length).toBeGreaterThanOrEqual(7);
  for (const count of counts) {
    await count.click();
    await expect(rowsOf(page)).toHaveCount(Number(await count.locator(".tabular-nums").textContent()));
  }

  await button(page, "All flagged").click();
  await page.getByRole("link", { name: "Corrections" }).click();
  await page.waitForURL("/corrections");
  await page.goBack();
  await expect(rowsOf(page)).toHaveText([/\.env/, /passwd/]);
  await button(page, "New scan").click();
  await expect(page.getByLabel("Text", { exact: true })).toHaveValue(lines);
});

test("a mailbox is a line for each message, the worst first, with what was not read", async ({ page }) => {
  const mails = [
    eml({ text: HONEST, attachments: [["bill.pdf", "application/pdf", "%PDF-1.7"]] }),
    eml({ text: `${HONEST} ${LOOKALIKE}` }),
  ];
  await choose(
    page,
    "in.mbox",
    mails.map((mail) => `From it@sender.example Tue Mar  3 10:00:00 2026\n${mail}\n`).join(""),
  );
  await expect(rowsOf(page)).toHaveText([
    /Action needed.*Worst link: https:..paypa1.*it@sender/,
    /Not read: bill\.pdf/,
  ]);
  await expect(page.locator("main").getByRole("alert")).toContainText(/Not all of the input was read.*bill\.pdf/);
  await expectAccessible(page);
  expect(Papa.parse(await exported(page, "CSV"), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { message: "2", worst_url: LOOKALIKE },
    { message: "1", unread: "bill.pdf" },
  ]);

  await rowsOf(page).first().click();
  await expect(rowsOf(page)).toHaveText([/wikipedia.*Message 2/, /paypa1/]);
});

test("logs are summed up by host and by client, once their fields are named", async ({ page }) => {
  const visit = (peer, place) => JSON.stringify({ peer, place, n: 1 });
  const visits = [visit("10.0.0.5", HONEST), visit("10.0.0.6", LOOKALIKE), visit("10.0.0.5", LOOKALIKE)];
  await choose(page, "proxy.log", visits.join("\n"));
  await button(page, "By host").click();
  await expect(rowsOf(page)).toHaveText([/paypa1\.com.*2 rows, 2 flagged/, /wikipedia/]);

  await drop(page, "odd.log", `#Fields: who how what\n${"192.0.2.9 POST /xmlrpc.php\n".repeat(25)}`);
  await page.getByLabel("Fields of odd.log").fill("client=who,method=how,url=what");
  await button(page, "Scan again").click();
  await button(page, "By client").click();
  await expect(rowsOf(page)).toHaveText([/192\.0\.2\.9.*25 posts to \/xmlrpc\.php/]);
});

test("a cancelled scan keeps its rows, and says how much was read", async ({ page }) => {
  await choose(page, "long.txt", Array.from({ length: 190_000 }, (_, index) => `site${index}.example/a`).join("\n"));
  await expect(page.getByText(/^[1-9][\d,]* rows so far$/)).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.locator("main").getByRole("alert")).toContainText(
    /cancelled\. It read [\d,]+ rows, about \d+% of the input, up to long\.txt:\d+/,
  );
  await expect(rowsOf(page).first()).toContainText("site0.example/a");
});

test("a reply that is cut off is never shown as complete", async ({ page }) => {
  const body = '{"rows":[],"passed":[],"messages":[],"bytesRead":1}\n';
  await page.route("/api/scan", (route) => route.fulfill({ body }));
  await choose(page, "list.txt", HONEST);
  await expect(page.locator("main").getByRole("alert")).toContainText("the server stopped before its end");
});
