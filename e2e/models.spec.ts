import { readFileSync } from "node:fs";
import { interactive } from "./check-page";
import { expect, expectAccessible, test } from "./fixtures";

const readCard = (path: string) => JSON.parse(readFileSync(`models/${path}.json`, "utf8"));
const percent = (fraction: number) => `${(100 * fraction).toFixed(1)}%`;

async function openModels(page) {
  await page.goto("/models");
  await interactive(page);
}

test("leads with the test sets, beside the peers", async ({ page }) => {
  await openModels(page);
  const { sets, messages } = readCard("reports/measured");
  const chapter = page.getByRole("main").getByRole("region").first();
  const links = sets.find(({ kind }) => kind === "links");
  await expect(chapter.getByRole("list", { name: "In short" })).toContainText(`${links.percent.caught}% of new`);
  for (const { kind, name, percent, parts = [] } of sets) {
    const peers = readCard("reports/peers").filter((peer) => peer.kind === kind);
    for (const rival of [{ name: "Threat Sentinel", percent }, ...parts, ...peers]) {
      for (const figure of Object.values(rival.percent)) {
        await expect(chapter.getByRole("region", { name, exact: true })).toContainText(`${rival.name} ${figure}%`);
      }
    }
    for (const { method } of peers)
      await expect(chapter.getByRole("region", { name, exact: true })).toContainText(method);
  }
  const mail = chapter.getByRole("group", { name: "Whole e-mails" });
  for (const { name, flagged } of messages) {
    await expect(mail.getByRole("row", { name })).toContainText(`${flagged.percent.toFixed(1)}% (${flagged.count})`);
  }
  for (const isHonest of [false, true]) {
    const boxes = messages.filter((box) => box.isHonest === isHonest);
    const sum = (of) => boxes.reduce((all, box) => all + of(box), 0).toLocaleString("en");
    await expect(chapter.getByRole("list", { name: "In short" })).toContainText(
      `${sum((box) => box.flagged.count)} of ${sum((box) => box.count)}`,
    );
  }
});

test("draws the recorded cards, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await openModels(page);
  const { metrics, published } = readCard("reports/csic2010/bigru");
  const table = page.getByRole("group", { name: "Results on CSIC 2010" });
  const rows = table.getByRole("rowgroup").filter({ hasText: "bigru" }).getByRole("row");
  await expect(rows).toContainText([metrics.test, metrics.unseen, published].map(({ f1 }) => percent(f1)));
  await expect(page.getByRole("table", { name: "bigru, unseen strings" })).toContainText(
    String(metrics.unseen.confusion.missed),
  );

  const curves = page.getByRole("region", { name: "CSIC 2010" }).getByLabel("Validation ROC-AUC by epoch");
  await expect(curves.locator(".recharts-line-curve")).toHaveCount(5);
  await expect(page.getByRole("img", { name: "t-SNE map" })).toContainText("@");
  const ranked = await page
    .getByRole("group", { name: "Ranking of" })
    .getByText(/^[01]\.\d{4}$/)
    .allTextContents();
  expect(ranked.length).toBeGreaterThan(1);
  expect(ranked).toEqual(ranked.toSorted().reverse());

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectAccessible(page);
});

test("the slider trades catches for false alarms, by keyboard, for either detector", async ({ page }) => {
  await openModels(page);
  const detectors = page.getByRole("region", { name: "Detectors in use" });
  await detectors.getByRole("radio", { name: "Link detector" }).press("ArrowRight");
  const { thresholds } = readCard("request/card").curves;
  const start = thresholds.findIndex(({ threshold }) => threshold === 0.5);
  await page.keyboard.press("Tab");
  for (const { caught, falseAlarms } of thresholds.slice(start, start + 2)) {
    await expect(detectors.getByText(/ malicious rows$/)).toContainText(`${caught.toLocaleString("en")} of`);
    await expect(detectors.getByText(/ benign rows$/)).toContainText(`${falseAlarms.toLocaleString("en")} of`);
    await page.keyboard.press("ArrowRight");
  }
  // A few false alarms are not none.
  const few = thresholds.findLastIndex(({ falseAlarms }) => falseAlarms > 0);
  await detectors.getByRole("slider").fill(String(few));
  await expect(detectors.getByText(/ benign rows$/)).toContainText(`${thresholds[few].falseAlarms} of`);
  await expect(detectors.getByText("0.00%", { exact: true })).toHaveCount(0);
  await expect(detectors.getByLabel("ROC curve").locator(".recharts-line-curve")).toBeVisible();
});

test("shows a user's own card, and names a file that is none", async ({ page }) => {
  await openModels(page);
  const own = page.getByRole("region", { name: "Your own runs" });
  await own.getByLabel("Open cards").setInputFiles(["models/csic2010/card.json", "package.json"]);
  await expect(own.getByRole("alert")).toContainText("package.json is not a model card");
  await expect(own.getByRole("row", { name: "Unseen strings" }).first()).toContainText(
    percent(readCard("csic2010/card").metrics.unseen.f1),
  );
});
