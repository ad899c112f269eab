import type { Page } from "@playwright/test";

export function urlBox(page: Page) {
  return page.getByRole("complementary").getByRole("textbox", { name: "URL" });
}

export function verdict(page: Page) {
  return page.getByRole("article").getByRole("heading", { level: 2 });
}

export function excerpt(page: Page, name: string) {
  return page.getByRole("group", { name });
}

export async function open(page: Page) {
  await page.goto("/");
  // Next.js adds this element once the page has become interactive.
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
}

export async function check(page: Page, url: string) {
  await urlBox(page).fill(url);
  await urlBox(page).press("Enter");
}

export async function pickExample(page: Page, name: string) {
  await page.getByRole("complementary").getByRole("button", { name }).click();
}
