import { expectAccessible } from "../fixtures";
import { isOurs } from "./browser";
import { expect, expectWarning, goOn, openPopup, test, visit } from "./fixtures";
import { DOUBTED, HONEST, MALICIOUS, SUSPICIOUS } from "./sites";

const verdicts = (popup) => popup.getByRole("heading", { level: 2 });

test("the popup tells of the page in front", async ({ page, extension }) => {
  await expect((await openPopup(extension)).getByText("no web page to check")).toBeVisible();
  await page.goto(HONEST);
  await expect(verdicts(await openPopup(extension))).toHaveText("No threat found, but the site is unfamiliar");
  await page.goto(SUSPICIOUS);
  await expect(verdicts(await openPopup(extension))).toHaveText("Suspicious");
  await visit(page, MALICIOUS);
  await expectWarning(page, "account-verify.example");
  await expect(verdicts(await openPopup(extension))).toHaveText("Malicious");

  await goOn(page);
  const popup = await openPopup(extension);
  await expect(popup.getByText("You chose to go on to account-verify.example")).toBeVisible();
  await popup.bringToFront();
  await expectAccessible(popup);
  await popup.getByRole("button", { name: "Undo" }).click();
  await expect(popup.getByText("You will be warned again")).toBeVisible();
  await visit(page, MALICIOUS);
  await expectWarning(page, "account-verify.example");
});

test("the popup judges the links of a paste, and calls nothing clean that it cannot judge", async ({
  page,
  extension,
}) => {
  const WIKI = "https://www.wikipedia.org/";
  const UNREAD = ["Unknown: not all of it could be read", "No threat found"];
  const PASTES = {
    "hxxps://paypa1[.]com/signin": ["Malicious"],
    [WIKI]: ["No threat found"],
    "https://bit.ly/a1B2c3": ["Unknown"],
    "javascript:alert(1)": ["Malicious"],
    [`From: Ann <ann@example.org>\nSubject: Urgent\n\nSend me your password. ${WIKI}`]: UNREAD,
    [`curl ${WIKI} -d 'q=<script>alert(1)</script>'`]: UNREAD,
    "From: Ann <ann@example.org>\nSubject: Urgent\n\nSend me your password.": ["Nothing was checked"],
    "/download?file=../../etc/passwd": ["Nothing was checked"],
    "Send me your password": ["Nothing was checked"],
    [`See ${WIKI} and then ${MALICIOUS}/signin today.`]: ["Malicious: 1 of 2 links", "Malicious"],
  };
  await page.goto(`${extension.origin}/popup.html`);
  for (const [text, expected] of Object.entries(PASTES)) {
    await page.getByRole("textbox").fill(text);
    await expect(verdicts(page)).toHaveCount(0);
    await page.keyboard.press("Enter");
    await expect(verdicts(page), text).toHaveText(expected);
  }
  await expect(page.locator("a")).toHaveCount(0);
  await expectAccessible(page);
});

test("a paste is checked at once, with the targets that its text hides", async ({ page, extension }) => {
  await page.goto(`${extension.origin}/popup.html`);
  await page.getByRole("textbox").evaluate((box, target) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Sign in");
    clipboardData.setData("text/html", `<a href="${target}">Sign in</a>`);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, MALICIOUS);
  await expect(verdicts(page)).toHaveText("Malicious");
});

test("a link's menu checks it without opening it", async ({ page, extension: { context, inside, requests } }) => {
  await page.goto(HONEST);
  // This rejects unless the item is in the menu.
  await inside.evaluate(() => chrome.contextMenus.update("check-link", {}));
  const opened = context.waitForEvent("page");
  // A headless browser draws no menu, so its event is raised here.
  await context
    .serviceWorkers()
    .find(isOurs)!
    .evaluate(`chrome.contextMenus.onClicked.dispatch({ linkUrl: "${DOUBTED}/menu" })`);
  const window = await opened;
  await expect(verdicts(window)).toHaveText("Malicious");
  await expect(window.getByRole("textbox")).toHaveValue(`${DOUBTED}/menu`);
  expect([window.url(), ...requests].filter((url) => url.includes("/menu"))).toEqual([]);
});
