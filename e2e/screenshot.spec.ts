import { open, pickExample, verdict } from "./check-page";
import { expect, test } from "./fixtures";

test.use({ viewport: { width: 1280, height: 860 }, deviceScaleFactor: 1.5 });

test("the README's screenshot shows an explained attack and earlier checks", async ({ page }, testInfo) => {
  await open(page);
  for (const [index, name] of ["Wikipedia article", "Text message", "SQL injection"].entries()) {
    await pickExample(page, name);
    await expect(page.getByRole("region", { name: "Checked in this tab" }).getByRole("listitem")).toHaveCount(
      index + 1,
    );
  }
  await expect(verdict(page)).toHaveText("Malicious");

  // `npm run screenshot` retakes the README's copy.
  const path = testInfo.config.updateSnapshots === "all" ? "docs/images/check.png" : testInfo.outputPath("check.png");
  await page.screenshot({ path, fullPage: true });
});
