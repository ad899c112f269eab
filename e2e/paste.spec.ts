import { qrPicture } from "../lib/readers/document/test-documents";
import { eml } from "../lib/readers/test-files";
import { check, drop, excerpt, open, paste, pickExample, urlBox, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const HONEST = "https://www.amazon.com";
const LOOKALIKE = "https://paypa1.com/signin";
const FLAGGED = /^(Malicious|Suspicious)/;
const ATTACK = "1' UNION SELECT name,password FROM users--";

const overall = (page) => page.getByRole("region", { name: "Overall" });
const judged = (page) => excerpt(page, "Judged URL");

test.use({ permissions: ["clipboard-write", "clipboard-read"] });
test.beforeEach(({ page }) => open(page));

test("finds the link in what people copy", async ({ page }) => {
  for (const [text, url] of [
    [`Your parcel is on hold: ${LOOKALIKE}`, LOOKALIKE],
    [`${HONEST}\nReply`, HONEST],
    ["https://example.com/fol\nded", /^https:\/\/example.com\/fol/],
    ["请点击paypa1.com/signin", "paypa1.com/signin"],
    [`https://example.com/?id=${ATTACK}`, `https://example.com/?id=${ATTACK}`],
    [`192.0.2.1 - - [03/Mar/2026:10:00:00 +0000] "GET /?f=../../etc/passwd HTTP/1.1" 200 5`, "/?f=../../etc/passwd"],
  ]) {
    await check(page, text);
    await expect(judged(page)).toHaveText(url);
    await expect(overall(page)).toBeHidden();
  }
});

test("of several links the worst comes first, however they are joined", async ({ page }) => {
  for (const before of [`${HONEST}\n`, HONEST, `${HONEST}/`, `${HONEST}/dp/1`, `${HONEST}/?a=1 then sign in at `]) {
    await check(page, before + LOOKALIKE);
    await expect(overall(page).getByRole("listitem")).toHaveText([/paypa1/, /amazon/]);
    await expect(overall(page).getByRole("heading")).toHaveText(FLAGGED);
    await expect(judged(page)).toHaveText(LOOKALIKE);
  }
  await expectAccessible(page);
  await overall(page).getByRole("button", { name: "amazon" }).click();
  await expect(judged(page)).toContainText(HONEST);
});

test("a wrapped link that was folded over lines is judged in one piece too", async ({ page }) => {
  await check(page, "https://nam02.safelinks.protection.outlook.com/?url=https%3A%2F%2Fpay\npa1.com%2Fsignin&data=05");
  await expect(page.getByRole("main")).toContainText(LOOKALIKE);
  await expect(overall(page).getByRole("heading")).toHaveText(FLAGGED);
});

test("a paste after a check replaces the text and the verdict, and carries no body along", async ({ page }) => {
  await page.getByText("Method, headers and body").click();
  await page.getByLabel("Body", { exact: true }).fill(`id=${ATTACK}`);
  await check(page, "/login");
  await expect(verdict(page)).toHaveText("Malicious");
  await expect(excerpt(page, "Judged body")).toHaveText(`id=${ATTACK}`);

  await paste(page, HONEST);
  await expect(urlBox(page)).toHaveValue(HONEST);
  await expect(verdict(page)).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toHaveText("No threat found");

  await urlBox(page).click();
  await paste(page, "a.example");
  await paste(page, LOOKALIKE);
  await expect(urlBox(page)).toHaveValue(`a.example\n${LOOKALIKE}`);
  await page.getByRole("button", { name: "Clear the form" }).click();
  await expect(urlBox(page)).toBeEmpty();
  await expect(urlBox(page)).toBeFocused();
});

test("a body that is folded away is kept but not sent, and an edit marks the answer as stale", async ({ page }) => {
  const fold = page.getByRole("button", { name: "Method, headers and body" });
  await fold.click();
  await page.getByLabel("Body", { exact: true }).fill(`id=${ATTACK}`);
  await fold.click();
  await check(page, HONEST);
  await expect(verdict(page)).toHaveText("No threat found");
  await expect(page.getByText("The form has changed")).toBeHidden();

  await fold.click();
  await expect(page.getByLabel("Body", { exact: true })).toHaveValue(`id=${ATTACK}`);
  await expect(page.getByText("The form has changed")).toBeVisible();
  await expectAccessible(page);
});

test("copied text brings the targets that its links hide", async ({ page }) => {
  await paste(page, HONEST, `<a href="${LOOKALIKE}">${HONEST}</a>`);
  await expect(urlBox(page)).toHaveValue(`${HONEST}\n${LOOKALIKE}`);
});

test("a raw request and a curl command are judged whole, and a file that one sends is not read", async ({ page }) => {
  for (const text of [
    `POST /find HTTP/1.1\r\nHost: example.com\r\nAccept: */*\r\n\r\nid=${ATTACK}`,
    `curl example.com/find \\\n  -H 'Accept: */*' -d "id=${ATTACK}"`,
  ]) {
    await paste(page, text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("article")).toContainText("SQL injection in the body parameter id");
    await expect(judged(page)).toHaveText("example.com/find");
    await expect(excerpt(page, "Judged headers")).toContainText("Accept: */*");
  }
  await check(page, `curl ${HONEST} -d @order.json`);
  await expect(overall(page)).toContainText(/^Unknown: not all of it could be read.*@order\.json/);
});

test("several commands, HTTP/2 headers and a mail as it is shown are each understood", async ({ page }) => {
  await check(page, `curl '${HONEST}/a' -d id=7 ;\ncurl '${HONEST}/a' -d "id=${ATTACK}"`);
  await expect(overall(page).getByRole("heading")).toHaveText("Malicious: 1 of 2 links");
  await expect(excerpt(page, "Judged body")).toHaveText(`id=${ATTACK}`);

  await check(page, `:authority\nexample.com\n:method\nGET\n:path\n/find\n:scheme\nhttps\ncookie\nid=${ATTACK}`);
  await expect(page.getByRole("article")).toContainText("SQL injection in the cookie id");

  await check(page, `From: Support <help@micros0ft-support.com>\nSent: Monday\nSubject: Notice\n\nSee ${HONEST}`);
  await expect(overall(page)).toContainText(/^Malicious e-mail.*help@micros0ft-support\.com.*imitates Microsoft/);
});

test("a flagged e-mail shows its reasons, the words that weighed and its sender checks", async ({ page }) => {
  const mail = `Authentication-Results: mx.example.org; spf=pass smtp.mailfrom=bulk.example; dmarc=fail (p=REJECT)
From: Accounts <accounts@hartwell-joinery.net>\nReply-To: claims.desk@gmail.com\nSubject: Your unclaimed funds

Dear beneficiary, USD 2,500,000 is held in your name. Send your full name and phone number to claim it.`;
  await drop(page, "mail.eml", mail);
  await expect(overall(page).getByRole("list", { name: "Reasons" }).getByRole("listitem")).toHaveCount(3);
  await expect(overall(page)).toContainText(/Words that weighed.*beneficiary.*Sender checks/);
  await expect(overall(page)).toContainText(/SPFPassed, but for another domainDKIMNot reportedDMARCFailed, .* reject/);
  await expectAccessible(page);
});

test("an e-mail is judged whole, dropped or pasted, and a picture by its QR code", async ({ page }) => {
  await drop(page, "code.png", await qrPicture(LOOKALIKE));
  await expect(judged(page)).toHaveText(LOOKALIKE);

  await drop(page, "mail.eml", eml({ text: HONEST, attachments: [["bill.pdf", "application/pdf", "%PDF-1.7"]] }));
  await expect(overall(page).getByRole("list", { name: "Not read" })).toContainText("bill.pdf");
  await expect(overall(page).getByRole("heading", { level: 2 })).not.toContainText("No threat");
  await expectAccessible(page);

  await check(page, eml({ html: `<a href="${LOOKALIKE}">${HONEST}</a>` }));
  await expect(overall(page)).toContainText(/^(Malicious|Suspicious) e-mail.*it@sender\.example.*Action needed/);
  await expect(judged(page)).toHaveText(LOOKALIKE);
});

test("a link that is pasted beside another gets its own verdict, from a phone's keyboard too", async ({ page }) => {
  const BARE = "usps-redeliver.top/pay";
  for (const [key, insert] of [
    ["End", () => paste(page, BARE)],
    ["Home", () => paste(page, BARE)],
    ["End", () => page.keyboard.insertText(BARE)],
  ]) {
    await paste(page, `${HONEST}/`);
    await page.keyboard.press(key);
    await insert();
    await page.keyboard.press("Enter");
    await expect(overall(page).getByRole("listitem")).toHaveText([/usps-redeliver/, /amazon\.com\/\d/]);
    await expect(overall(page).getByRole("heading")).toHaveText(/^(Malicious|Suspicious): 1 of 2 links/);
  }
});

test("nothing unchecked is lost to a paste, a file or an example", async ({ page }) => {
  await page.getByText("Method, headers and body").click();
  await page.getByLabel("Headers", { exact: true }).fill("no header");
  await check(page, "/login");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Write each header");
  await paste(page, "?a=1");
  await expect(urlBox(page)).toHaveValue("/login?a=1");

  await drop(page, "code.png", await qrPicture("only words"));
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/No QR code.*its words were not read/);
  await drop(page, "link.txt", HONEST);
  await expect(page.getByText("What the form holds is not checked yet")).toBeVisible();
  await expect(urlBox(page)).toHaveValue("/login?a=1");

  await pickExample(page, "Wikipedia article");
  await expect(judged(page)).toContainText("wikipedia");
  await page.getByRole("button", { name: "Not checked /login?a=1" }).click();
  await expect(urlBox(page)).toHaveValue("/login?a=1");
  await expect(page.getByLabel("Headers", { exact: true })).toHaveValue("no header");
});
