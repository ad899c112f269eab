import type { Page } from "@playwright/test";

export function urlBox(page: Page) {
  return page.getByRole("complementary").getByRole("textbox", { name: "URL or message" });
}

export function verdict(page: Page) {
  return page.getByRole("article").getByRole("heading", { level: 2 });
}

export function excerpt(page: Page, name: string) {
  return page.getByRole("group", { name });
}

export async function open(page: Page) {
  await page.goto("/");
  await interactive(page);
}

/** Next.js adds this element once the page's scripts have taken over. */
export async function interactive(page: Page) {
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
}

/** Keeps the first `count` matching requests waiting until the returned function is called. */
export async function hold(page: Page, pattern: string, count = Infinity) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(pattern, async (route) => {
    if (count-- > 0) await released;
    await route.continue();
  });
  return release;
}

export async function check(page: Page, url: string) {
  await urlBox(page).fill(url);
  await urlBox(page).press("Enter");
}

/** Pastes wherever the focus is, as a user would. */
export async function paste(page: Page, text: string, html = "") {
  await page.evaluate(
    ([text, html]) => navigator.clipboard.write([new ClipboardItem({ "text/plain": text, "text/html": html })]),
    [text, html],
  );
  await page.keyboard.press("ControlOrMeta+v");
}

export async function drop(page: Page, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function pickExample(page: Page, name: string) {
  await page.getByRole("complementary").getByRole("button", { name }).click();
}

/** Where the Check page sends its text. */
export const ASKED = "/api/classify/text?explain=true";
