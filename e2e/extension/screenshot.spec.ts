import { expectWarning, test, visit } from "./fixtures";
import { MALICIOUS } from "./sites";

test("the manual's screenshot shows a warning", async ({ page }, testInfo) => {
  await page.setViewportSize({ width: 760, height: 530 });
  await visit(page, `${MALICIOUS}/signin`);
  await expectWarning(page, "account-verify.example");

  // `npm run screenshot` retakes the manual's copy.
  const isRetaken = testInfo.config.updateSnapshots === "all";
  await page.screenshot({ path: isRetaken ? "docs/images/extension.png" : testInfo.outputPath("extension.png") });
});
