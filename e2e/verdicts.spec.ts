import { EXAMPLES } from "../app/components/check/examples";
import { check, excerpt, open, pickExample, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const FLAGGED = /^(Malicious|Suspicious)$/;
const HIGH_SCORE = /(0\.[5-9]\d|1\.00)$/;
const LOW_SCORE = /0\.[0-4]\d$/;

test.beforeEach(({ page }) => open(page));

for (const { label } of EXAMPLES.Harmless) {
  test(`example: ${label} shows no threat, and is not called safe`, async ({ page }) => {
    await pickExample(page, label);
    await expect(verdict(page)).toHaveText("No threat found");
    await expect(excerpt(page, "Link detector")).toHaveText(LOW_SCORE);
    await expect(page.getByRole("main")).not.toContainText(/\bsafe\b/i);
  });
}

test("example: Phishing link is flagged by the link model, and its real owner stands out", async ({ page }) => {
  await pickExample(page, "Phishing link");
  await expect(verdict(page)).toHaveText(FLAGGED);
  await expect(excerpt(page, "Link detector")).toHaveText(HIGH_SCORE);
  await expect(page.getByRole("definition").getByRole("strong")).toHaveText("account-verify.example");
  await expectAccessible(page);
});

for (const [label, kind, parameter, decoded] of [
  ["SQL injection", "SQL injection", "id", "7' UNION SELECT name,password FROM users--"],
  ["XSS", "Cross-site scripting", "q", "<script>alert(document.cookie)</script>"],
  ["Path traversal", "Path traversal", "file", "../../../../etc/passwd"],
  ["Command injection", "Command or code injection", "host", "192.0.2.1;cat /etc/shadow|sh"],
]) {
  test(`example: ${label} is flagged by the request model, named and decoded`, async ({ page }) => {
    await pickExample(page, label);
    await expect(verdict(page)).toHaveText("Malicious");
    await expect(excerpt(page, "Request detector")).toHaveText(HIGH_SCORE);
    await expect(page.getByRole("article")).toContainText(`${kind} in the query parameter ${parameter}.`);
    await expect(excerpt(page, "Decoded attack")).toContainText(decoded);
    await expect(page.getByTitle("Raised the request score").first()).toBeVisible();
  });
}

test("finds an attack in a request's body", async ({ page }) => {
  await page.getByText("Request method and body").click();
  await page.getByLabel("Method").selectOption("POST");
  await page.getByLabel("Body").fill('{"comment": "<img src=x onerror=alert(1)>"}');
  await check(page, "/api/comments");

  await expect(page.getByRole("article")).toContainText(/Cross-site scripting in the body parameter \S*comment/);
  await expect(excerpt(page, "Link detector")).toContainText("n/a");
  await expect(page.getByRole("main").locator("img, a")).toHaveCount(0);
  await expectAccessible(page);
});

test("shows the chain of a wrapped link, and marks a lookalike's odd character", async ({ page }) => {
  await check(page, "https://www.google.com/url?q=https://p\u0430ypal.com/");
  await expect(verdict(page)).toHaveText(FLAGGED);
  await expect(excerpt(page, "Unwrap chain")).toHaveText(/www\.google\.com.*xn--pypal-4ve\.com/);
  await expect(excerpt(page, "Lookalike host").getByRole("mark")).toHaveText("\u0430");
  await expect(excerpt(page, "Lookalike host")).toContainText("U+0430");
  await expect(page.getByRole("article")).toContainText("PayPal");
  await expectAccessible(page);
});

test("a shortener is unknown", async ({ page }) => {
  await check(page, "https://bit.ly/3aBcDeF");
  await expect(verdict(page)).toHaveText("Unknown");
  await expectAccessible(page);
});

test("spells out invisible characters, wherever the text is shown", async ({ page }) => {
  await page.getByText("Request method and body").click();
  await page.getByLabel("Method").selectOption("GET");
  await check(page, "/invoice\u202efdp.exe?a\u200b=1");

  await expect(excerpt(page, "Judged URL")).toHaveText("/invoiceU+202Efdp.exe?aU+200B=1");
  expect(await page.getByRole("main").textContent()).not.toMatch(/[\u202e\u200b]/);
});
