import { EXAMPLES } from "../app/components/check/guide";
import { ASKED, check, excerpt, open, pickExample, verdict } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const FLAGGED = /^(Malicious|Suspicious)$/;
const HIGH_SCORE = /(0\.[5-9]\d|1\.00)$/;
const LOW_SCORE = /0\.[0-4]\d$/;

const banner = (page) => page.getByRole("article").locator("header");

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
  await expect(banner(page).getByRole("strong")).toHaveText("account-verify.example");
  await expect(banner(page)).toContainText(/made to look like PayPal.*Do not open it/);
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

test("names every attacked part of a request, in its body, headers and cookies", async ({ page }) => {
  await page.getByText("Method, headers and body").click();
  await page.getByLabel("Method", { exact: true }).selectOption("POST");
  await page.getByLabel("Body", { exact: true }).fill('{"comment": "<img src=x onerror=alert(1)>"}');
  await page
    .getByLabel("Headers", { exact: true })
    .fill("Cookie: a=1; id=1' UNION SELECT 1,2--\n\nX-File: ../../../etc/passwd");
  await check(page, "/api/comments");

  await expect(page.getByRole("article")).toContainText(/Cross-site scripting in the body parameter \S*comment/);
  await expect(page.getByRole("article")).toContainText("SQL injection in the cookie id");
  await expect(page.getByRole("article")).toContainText("Path traversal in the header x-file");
  await expect(excerpt(page, "Link detector")).toContainText("n/a");
  await expect(page.getByRole("main").locator("img, a:not([href='/corrections'])")).toHaveCount(0);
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

test("only an established site is green, and a tenant's page is not its platform's", async ({ page }) => {
  await check(page, "https://en.wikipedia.org/");
  await expect(banner(page)).toContainText("wikipedia.org is an established site");
  const green = await banner(page).evaluate((header) => getComputedStyle(header).backgroundColor);

  await check(page, "https://sites.google.com/view/choir");
  await expect(banner(page)).toContainText("Anyone can publish on sites.google.com");
  await expect(banner(page)).not.toHaveCSS("background-color", green);

  await answerWith(page, { site: { kind: "unfamiliar", name: "example.com" } });
  await expect(verdict(page)).toHaveText("No threat found, but the site is unfamiliar");
  await expect(banner(page)).not.toHaveCSS("background-color", green);
  await expectAccessible(page);
});

/** Has the server's answer on a harmless link changed, for what no link is sure to give with every model. */
async function answerWith(page, changes) {
  await page.route(ASKED, async (route) => {
    const reply = await (await route.fetch()).json();
    await route.fulfill({ json: { ...reply, links: [{ ...reply.links[0], ...changes }] } });
  });
  await check(page, "https://en.wikipedia.org/wiki/Choir");
}

test("a reason that the page does not know is shown in the server's words", async ({ page }) => {
  const reasons = [
    { code: "wrapped", message: "Unwrapped." },
    { code: "brand-new", message: "A new rule fired." },
  ];
  await answerWith(page, { verdict: "suspicious", probability: 0.6, reasons });
  await expect(banner(page)).toContainText("A new rule fired.");
});

test("a link that is carried in another is named as the one that decided", async ({ page }) => {
  await check(page, "https://en.wikipedia.org/out?url=https://paypa1.com/signin");
  await expect(verdict(page)).toHaveText(FLAGGED);
  await expect(banner(page).getByRole("strong")).toHaveText("paypa1.com");
});

test("a shortener is unknown, and shows no score", async ({ page }) => {
  await check(page, "https://bit.ly/3aBcDeF");
  await expect(verdict(page)).toHaveText("Unknown");
  await expect(page.getByRole("main")).not.toContainText(/0\.\d\d/);
  await expectAccessible(page);
});

test("spells out invisible characters, wherever the text is shown", async ({ page }) => {
  await page.getByText("Method, headers and body").click();
  await page.getByLabel("Method", { exact: true }).selectOption("GET");
  await check(page, "/invoice\u202efdp.exe?a\u200b=1");

  await expect(excerpt(page, "Judged URL")).toHaveText("/invoiceU+202Efdp.exe?aU+200B=1");
  expect(await page.getByRole("main").textContent()).not.toMatch(/[\u202e\u200b]/);
});
