import { mkdir, readFile, writeFile } from "node:fs/promises";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import type { Page } from "@playwright/test";
import { eml, logLine, workbook } from "../lib/readers/test-files";
import { drop, paste } from "./check-page";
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

async function copied(page: Page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy defanged").click();
  await expect(page.getByText(/^Copied /)).toBeAttached();
  return page.evaluate(() => navigator.clipboard.readText());
}

const mailFrom = (from: string, subject: string, text: string) => `From: ${from}\nSubject: ${subject}\n\n${text}\n`;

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

  await expect(rowsOf(page)).toHaveText([/Malicious.*Action needed.*Rückfrage\.eml/]);
  await button(page, /^Rows$/).click();
  await expect(rowsOf(page)).toHaveText([
    /E-mail Action needed/,
    /paypa1\.com.*text shows www\.paypal\.com/,
    /Skipped.*note\.txt/,
    /wikipedia/,
  ]);
  await expect(page.locator("main a")).toHaveCount(0);
  await expectAccessible(page);

  const first = rowsOf(page).nth(1).getByRole("button");
  await first.press("Enter");
  await expect(page.getByRole("dialog", { name: "Rückfrage.eml › HTML" })).toContainText("but it leads to paypa1.com");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(first).toBeFocused();

  expect(JSON.parse(await exported(page, "JSON")).results).toMatchObject([
    { subject: "Action needed", verdict: "malicious" },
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

  await page.getByLabel("Filter the rows").fill("found at url");
  await expect(rowsOf(page)).toHaveText(Array(3).fill(/Column Found at URL/));
  await page.getByLabel("Filter the rows").fill("not read");
  await expect(rowsOf(page)).toHaveText([/=1\+2/]);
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
  await expect(page.locator("main").getByRole("alert")).toContainText("“Fields” box");
  await expect(page.locator("main")).not.toContainText("--fields");
  await page.getByLabel("Fields of odd.log").fill("client=who,method=how,url=what");
  await button(page, "Scan again").click();
  await button(page, "By client").click();
  await expect(rowsOf(page)).toHaveText([/^Has a pattern.*192\.0\.2\.9.*25 posts to \/xmlrpc\.php/]);
  await expect(page.getByRole("region", { name: "Clients with a pattern" })).toContainText(/192\.0\.2\.9.*25 posts/);
  await expect(page.getByRole("status")).toContainText("1 client with a pattern");
  expect(await copied(page)).toBe("192[.]0[.]2[.]9");
  await rowsOf(page).click();
  await expect(rowsOf(page).first()).toContainText("Its client has a pattern.");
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

test("a message that is flagged as a whole comes first, and is in every count, filter and export", async ({ page }) => {
  await drop(page, "one.eml", mailFrom("service@paypa1.com", "Your receipt", "https://www.paypal.com/signin"));
  await expect(rowsOf(page)).toHaveText([/^(Malicious|Suspicious).*Your receipt.*one\.eml/]);
  await expect(page.getByRole("status")).toContainText("1 flagged, including 1 whole message");

  await button(page, "1 All flagged").click();
  await expect(rowsOf(page)).toHaveText([/E-mail Your receipt/]);
  expect(await exported(page, "CSV")).toMatch(/\n(malicious|suspicious),.*service@paypa1\.com/);
  for (const count of await page.locator("[aria-pressed=false]:enabled .tabular-nums").elementHandles()) {
    await count.click();
    await expect(rowsOf(page)).toHaveCount(Number(await count.textContent()));
  }
  await expect(rowsOf(page)).toHaveText([/paypal\.com.*In a (malicious|suspicious) message/]);
  await expect(rowsOf(page).locator(".text-benign")).toHaveCount(0);

  await button(page, "By message").click();
  await rowsOf(page).click();
  await button(page, "This is wrong").click();
  await button(page, "It is honest mail").click();
  await expect(page.getByText("Recorded as honest mail")).toBeVisible();
});

test("a dropped folder is read, and each way back from a message leads to the same place", async ({ page }, info) => {
  const folder = info.outputPath("mail");
  await mkdir(`${folder}/old`, { recursive: true });
  // A browser lists a hundred files at a time.
  for (let index = 0; index < 101; index++) {
    await writeFile(`${folder}/${index}.eml`, mailFrom("ann@wikipedia.org", `Note ${index}`, HONEST));
  }
  await writeFile(`${folder}/old/bad.eml`, mailFrom("it@a.example", "Hello", `${LOOKALIKE} ${HONEST} ${LOOKALIKE}/2`));
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
  }
  await expect(page.getByRole("status")).toContainText("102 messages");
  await expect(rowsOf(page).first()).toContainText("mail/old/bad.eml");
  expect(await copied(page)).toBe("hxxps://paypa1[.]com/signin\nhxxps://paypa1[.]com/signin/2");
  const filter = page.getByLabel("Filter the rows");
  for (const words of ["old/bad", "malicious"]) {
    await filter.fill(words);
    await expect(rowsOf(page)).toHaveText([/Hello/]);
  }

  await filter.fill("note");
  await expect(page.getByText("101 shown")).toBeVisible();
  await page.getByRole("table").evaluate((table) => table.parentElement!.scrollTo(0, 3000));
  const line = page.locator('[aria-rowindex="60"]').getByRole("button");
  await line.scrollIntoViewIfNeeded();
  const place = await line.boundingBox();
  const ways = [
    () => page.goBack(),
    ...["Back to the messages", "By message"].map((name) => () => button(page, name).click()),
  ];
  for (const back of ways) {
    await line.click();
    await expect(rowsOf(page)).toHaveCount(1);
    await back();
    await expect(line).toBeFocused();
    await expect(filter).toHaveValue("note");
    expect(await line.boundingBox()).toEqual(place);
  }
});

test("on a phone each verdict is named, pasted links stay apart, and a reload asks first", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 320, height: 640 });
  await page.getByLabel("Text", { exact: true }).fill("https://[broken\nhttps://www.hartwell-joinery.net/");
  await paste(page, "usps-redeliver.top/pay");
  await button(page, "Scan text").click();
  await expect(rowsOf(page)).toHaveText([/^Not read/, /^No threat found/, /usps-redeliver/]);
  const badges = ["Not read", "No threat found"].map((name) => rowsOf(page).getByText(name, { exact: true }));
  for (const badge of badges) expect((await badge.boundingBox()).width).toBeGreaterThan(50);
  const colours = await Promise.all(badges.map((badge) => badge.evaluate((span) => getComputedStyle(span).color)));
  expect(colours[0]).not.toBe(colours[1]);

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  await expect(rowsOf(page)).toHaveCount(3);
});
