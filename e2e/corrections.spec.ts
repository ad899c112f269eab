import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { check, drop, interactive, open, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const KEY = "sentinel-corrections";
const button = (page, name) => page.getByRole("button", { name });
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);

async function openWith(page, text: string) {
  await page.goto("/corrections");
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
  await page.reload();
  await interactive(page);
}

async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^Export/).click()]);
  return readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
}

test("any verdict is corrected to any other, in the browser only, and exports as training data", async ({ page }) => {
  await open(page);
  const sent: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(new URL(request.url()).pathname));

  await check(page, "/search?q=<script>alert(1)</script>");
  await button(page, "This is wrong").dblclick();
  await expect(button(page, /^It is/)).toHaveText([/harmless/, /phishing/]);
  await button(page, "It is phishing").click();
  await button(page, "Undo").dblclick();
  expect(await stored(page)).toBeNull();
  await button(page, "This is wrong").click();
  await button(page, "It is harmless").dblclick();
  await expect(page.getByText("Recorded as harmless")).toBeVisible();

  await check(page, "bit.ly/a,B");
  await expect(verdict(page)).toHaveText("Unknown");
  await button(page, "This is wrong").click();
  await expect(button(page, /^It is/)).toHaveText([/harmless/, /phishing/, /attack/]);
  await button(page, "It is phishing").click();
  await expect(button(page, "Undo")).toBeFocused();

  await page.getByRole("link", { name: "Your corrections" }).click();
  expect(await exported(page)).toEqual([
    "url,label,kind,method,body,date,headers",
    expect.stringContaining("/search?q=<script>alert(1)</script>,0,benign,,,"),
    expect.stringContaining('bit.ly/a,B",1,phishing,,,'),
  ]);
  expect(sent).toEqual(["/api/classify/text", "/api/classify/text"]);

  await button(page, "Delete correction 2").dblclick();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete all").click();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a new correction is stored without its secrets, but for the one that holds the attack", async ({ page }) => {
  await open(page);
  await check(page, "curl a.example/in?token=t0ps3cret -b 'sid=c00kie; role=admin' -d 'user=ann&password=hunter2'");
  await button(page, "This is wrong").click();
  await button(page, "It is an attack").click();
  expect(await stored(page)).not.toMatch(/t0ps3cret|c00kie|admin|hunter2/);
  await page.getByLabel("Cookie role").check();
  await expectAccessible(page);
  expect(JSON.parse(await stored(page))).toMatchObject([
    { url: "a.example/in?token=***", headers: { cookie: "sid=***; role=admin" }, body: "user=ann&password=***" },
  ]);
});

test("corrections that 0.2.0 stored open whole, and are masked on export", async ({ page }) => {
  const text = `[{"url":"/in","method":"POST","body":"note=${"long ".repeat(200)}&password=hunter2","label":0,"kind":"benign","date":"2026-11-02"},{"url":"/in?token=abc","method":"POST","body":"password=x' or 1=1--","label":1,"kind":"attack","date":"2026-11-03"}]`;
  await openWith(page, text);
  await expect(page.getByRole("listitem")).toHaveText([/token=abc.*or 1=1--/, /harmless on 2026-11-02.*hunter2$/]);
  await expectAccessible(page);
  expect((await exported(page)).slice(1)).toEqual([
    expect.stringMatching(/long &password=\*\*\*,2026-11-02,$/),
    "/in?token=***,1,attack,POST,password=x' or 1=1--,2026-11-03,",
  ]);
  expect(await stored(page)).toBe(text);
});

test("damaged storage is reported, and outlives a new correction", async ({ page }) => {
  await openWith(page, '[{"url":"/cut-of');
  await expect(page.getByRole("main").getByRole("alert")).toContainText("damaged");
  await open(page);
  await check(page, "/page");
  await button(page, "This is wrong").click();
  await button(page, "It is an attack").click();
  expect(JSON.parse(await stored(page))).toMatchObject([{ url: "/page" }, '[{"url":"/cut-of']);
});

test.describe("far west of Greenwich", () => {
  test.use({ timezoneId: "Pacific/Honolulu" });

  test("a correction has the local date, and no token or value that is not plainly harmless", async ({ page }) => {
    await page.clock.setFixedTime("2026-11-03T04:00:00Z");
    await open(page);
    const url = (token, word) => `https://www.acme.io/reset-password/${token}?psw=${word}&authcode=${word}&lang=en`;
    await check(page, url("0qru1QbR8s-BYJIgfyouUScmB_r6UCsdbgrfy4zJQGo", "sunshine"));
    await button(page, "This is wrong").click();
    await button(page, /^It is/)
      .first()
      .click();
    expect(JSON.parse(await stored(page))).toMatchObject([{ url: url("***", "***"), date: "2026-11-02" }]);
  });
});

test("corrections that 0.4.0 stored open whole, and are masked anew on export", async ({ page }) => {
  const text = `[{"url":"a.example/r/0qru1QbR8s-BYJIgfyouUScmB","method":"POST","headers":{"cookie":"sid=***"},"body":"newpass=sunshine&q=x' or 1=1--","label":1,"kind":"attack","date":"2026-12-02","isMasked":true}]`;
  await openWith(page, text);
  await expect(page.getByRole("listitem")).toHaveText([/2026-12-02.*0qru1QbR8s-BYJIgfyouUScmB.*sid=\*\*\*.*sunshine/]);
  expect((await exported(page))[1]).toBe(
    `a.example/r/***,1,attack,POST,newpass=***&q=x' or 1=1--,2026-12-02,"{""cookie"":""sid=***""}"`,
  );
  expect(await stored(page)).toBe(text);
});

test("a whole message is corrected without its body, unless the user asks", async ({ page }) => {
  const mail = "From: service@paypa1.com\nSubject: Receipt\n\nPrivate words https://www.paypal.com/?psw=sunshine\n";
  await open(page);
  await drop(page, "mail.eml", mail);
  const bar = page.getByRole("group", { name: "Correct the message" });
  await button(bar, "This is wrong").click();
  await button(bar, "It is honest mail").click();
  expect(await stored(page)).toContain("service@paypa1.com");
  expect(await stored(page)).not.toMatch(/Private|sunshine/);
  await bar.getByLabel("Store the whole message").click();
  await expect(bar).toContainText("The whole message is stored");
  await expectAccessible(page);

  await bar.getByRole("link", { name: "Your corrections" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export 1 honest message").click(),
  ]);
  expect(download.suggestedFilename()).toBe("honest-mail.zip");
  expect(Object.values(unzipSync(readFileSync(await download.path()))).map((file) => strFromU8(file))).toEqual([mail]);
  await button(page, "Delete message 1").click();
  expect(await stored(page)).toBeNull();
});
