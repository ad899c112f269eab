import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium } from "../find-chromium";
import { expectAccessible } from "../fixtures";
import { launch } from "./browser";
import { expect, expectNoWarning, expectWarning, goOn, test, visit } from "./fixtures";
import { DOUBTED, HONEST, MALICIOUS, serve } from "./sites";

test.skip(spawnSync("unshare", ["-rm", "true"]).status !== 0, "It needs Linux's user namespaces.");

/** Chromium reads policies only below /etc, so this one gets folders of its own there, which no other process sees. */
function managedChromium(etc: string, origin: string) {
  const executablePath = join(etc, "chromium.sh");
  const script = `#!/bin/sh
    exec unshare -rm sh -c 'for name in opt chromium; do [ ! -d /etc/$name ] || mount --bind "${etc}/$name" /etc/$name; done
      exec "$0" "$@"' "${findChromium()}" "$@"`;
  mkdirSync(etc, { recursive: true });
  writeFileSync(executablePath, script, { mode: 0o755 });
  function setPolicy(policy: object) {
    for (const name of ["chromium", "opt/chrome", "opt/chrome_for_testing"]) {
      const folder = join(etc, name, "policies/managed");
      mkdirSync(folder, { recursive: true });
      const extensions = { [new URL(origin).host]: policy };
      writeFileSync(join(folder, "sentinel.json"), JSON.stringify({ "3rdparty": { extensions } }));
    }
  }
  return { executablePath, setPolicy };
}

test("an administrator sets brands, lists, and whether a user may go on", async ({
  folder,
  extension: { origin },
}, testInfo) => {
  const { executablePath, setPolicy } = managedChromium(testInfo.outputPath("etc"), origin);
  const options = { serve, executablePath, profile: testInfo.outputPath("profile") };
  const policy = {
    brands: [{ name: "Acme Bank", domains: ["acmebank.example"] }],
    allow: ["paypa1.example", "bit.ly"],
    block: ["not an address", "garden-club.example/shed"],
  };
  setPolicy(policy);
  let extension = await launch(folder, options);
  let page = await extension.context.newPage();
  const wayOn = () => page.getByText(/I know this site|Go on anyway/);

  await test.step("a bad entry is named, and the rest holds", async () => {
    await expect(extension.inside.getByText("It has 1 brand, allows 2 sites and blocks 1 site.")).toBeVisible();
    await expect(extension.inside.getByRole("list", { name: "Faults" }).getByRole("listitem")).toHaveText([
      /^"not an address" is left out of block/,
      /allowing bit\.ly has no effect/,
    ]);
    await expectAccessible(extension.inside);
    await expectNoWarning(extension, page, `${DOUBTED}/`);
    await visit(page, "http://acrnebank.example/");
    await expectWarning(page, "acrnebank.example");
    await expect(page.getByRole("alert")).toContainText("made to look like Acme Bank’s");
  });

  await test.step("a block has no way on, also where a page moves there by script", async () => {
    await page.goto(HONEST);
    await page.evaluate(() => history.pushState(null, "", "/shed/door"));
    await expectWarning(page, "garden-club.example");
    await expect(page.getByRole("alert")).toContainText("Your administrator’s list blocks it.");
    await expect(wayOn()).toHaveCount(0);
  });

  await test.step("a change reaches open tabs, and outranks what a user allowed", async () => {
    await visit(page, MALICIOUS);
    await expectWarning(page, "account-verify.example");
    await goOn(page);
    setPolicy({ ...policy, mayGoOn: false });
    await expectWarning(page, "account-verify.example");
    await expect(page.getByText("does not let you go on")).toBeVisible();
    await expect(wayOn()).toHaveCount(0);
  });

  await test.step("it holds from the browser's start", async () => {
    await extension.close();
    extension = await launch(folder, options);
    page = await extension.context.newPage();
    await visit(page, `${HONEST}/shed`);
    await expectWarning(page, "garden-club.example");
  });
  await extension.close();
});
