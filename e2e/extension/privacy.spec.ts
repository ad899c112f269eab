import { isOurs, launch, putToSleep } from "./browser";
import { expect, expectWarning, goOn, openPopup, test, visit } from "./fixtures";
import { DOUBTED, HONEST, MALICIOUS, serve } from "./sites";

const stored = ({ inside }) =>
  inside.evaluate(async () => ({ ...(await chrome.storage.local.get()), ...(await chrome.storage.session.get()) }));

test("it makes no request of its own, and loads the network only for a link in doubt", async ({ folder }) => {
  const extension = await launch(folder, { serve });
  const { context, origin, inside } = extension;
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  const packed = () => asked.filter((url) => url.startsWith(origin)).map((url) => url.split("/").at(-1));
  const page = await context.newPage();

  await page.goto(HONEST);
  const popup = await openPopup(extension);
  await expect(popup.getByRole("heading", { level: 2 })).toContainText("No threat found");
  expect(packed()).toContain("regression.bin");
  expect(packed().filter((name) => /weights|onnx|wasm/.test(name!))).toEqual([]);

  await popup.getByRole("textbox").fill("http://pasted-link.example/ and https://bit.ly/a1B2c3");
  await popup.getByRole("textbox").press("Enter");
  await expect(popup.getByRole("listitem").getByRole("button")).toHaveCount(2);
  await visit(page, DOUBTED);
  await expectWarning(page, "paypa1.example");
  expect(packed()).toContain("weights.bin");
  const isOwn = (url: string) => url.startsWith(origin) || url.endsWith("/favicon.ico");
  expect(asked.filter((url) => !isOwn(url))).toEqual([`${HONEST}/`, `${DOUBTED}/`]);

  // Nor could it: the browser refuses.
  for (const part of [inside, context.serviceWorkers().find(isOurs)!]) {
    await expect(part.evaluate("fetch('http://collector.example/', { mode: 'no-cors' })")).rejects.toThrow(
      "Failed to fetch",
    );
  }
  expect(extension.requests.filter((url) => /collector|pasted-link|bit\.ly/.test(url))).toEqual([]);
  await extension.close();
});

test("once a tab is closed, nothing is kept but the name of an allowed site", async ({ page, extension }) => {
  await page.goto(`${HONEST}/diary`);
  await visit(page, `${MALICIOUS}/signin?user=ann`);
  await expectWarning(page, "account-verify.example");
  await goOn(page);
  await putToSleep(page);
  await page.close();
  await expect
    .poll(() => stored(extension))
    .toEqual({ "allowed:account-verify.example": { version: 1, site: "account-verify.example" } });
  const elsewhere = async () => [localStorage.length, await indexedDB.databases(), await chrome.storage.sync.get()];
  expect(await extension.inside.evaluate(elsewhere)).toEqual([0, [], {}]);
});

test("no page can open, frame, read or message the extension", async ({ page, extension: { context, origin } }) => {
  await page.goto(HONEST);
  const reach = await page.evaluate(async (url) => {
    const frame = Object.assign(document.createElement("iframe"), { src: url });
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    return { isRead: await fetch(url).then(Boolean, () => false), canMessage: Boolean(window.chrome?.runtime) };
  }, `${origin}/warning.html`);
  expect(reach).toEqual({ isRead: false, canMessage: false });
  expect(page.frames()[1].url()).not.toContain(origin);

  const opened = context.waitForEvent("page");
  await page.evaluate((url) => void open(url), `${origin}/warning.html`);
  await (await opened).waitForLoadState();
  expect((await opened).url()).not.toContain(origin);
});

test("the page that opened a warned tab cannot press its buttons", async ({ page, extension: { context } }) => {
  await page.goto(HONEST);
  const opened = context.waitForEvent("page");
  await page.evaluate(`void (window.other = open("${MALICIOUS}"))`);
  await expectWarning(await opened, "account-verify.example");
  await expect(page.evaluate("other.document.querySelector('details button').click()")).rejects.toThrow(
    /SecurityError|Blocked a frame/,
  );
  await expectWarning(await opened, "account-verify.example");
});

test("the warning takes no text from its own address", async ({ page, extension }) => {
  await page.goto(`${extension.origin}/warning.html?url=${MALICIOUS}#${MALICIOUS}`);
  await expect(page.getByRole("main")).toContainText("Its address is no longer kept");
  await expect(page.getByRole("main")).not.toContainText(/account-verify|Go on/);
});

test("a private tab is warned, and what it allows holds nowhere else", async ({ folder }) => {
  const extension = await launch(folder, { serve });
  const { context, origin, inside } = extension;
  // As a user does, which restarts the extension.
  await inside.goto("chrome://extensions");
  const restarted = context.waitForEvent("serviceworker", isOurs);
  await inside.evaluate(`chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }).then(() =>
    chrome.developerPrivate.updateExtensionConfiguration({ extensionId: "${new URL(origin).host}", incognitoAccess: true }))`);
  await restarted;
  await inside.goto(`${origin}/options.html`);

  const opened = context.waitForEvent("page");
  await inside.evaluate((url) => chrome.windows.create({ url, incognito: true }), MALICIOUS);
  const page = await opened;
  await expectWarning(page, "account-verify.example");
  await goOn(page);
  expect(await stored(extension)).toEqual({});

  // This rejects if the private worker has taken the ordinary one's item out of the menu.
  await inside.evaluate(() => chrome.contextMenus.update("check-link", {}));

  const ordinary = await context.newPage();
  await visit(ordinary, MALICIOUS);
  await expectWarning(ordinary, "account-verify.example");
  expect(await inside.evaluate(() => indexedDB.databases())).toEqual([]);
  await extension.close();
});
