import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { unzipSync } from "fflate";
import { readManagedPolicy } from "../../extension/worker/managed-policy";
import { loadClassifier } from "../../lib/host/load-classifier";
import { buildExtension } from "../../scripts/build/extension";
import { classifyIn } from "./browser";
import { expect, test } from "./fixtures";

test("each zip is under 30 MB and asks for three permissions, and Mozilla's linter finds nothing", async () => {
  const folder = test.info().outputPath("extension");
  const zips = await buildExtension(folder);
  for (const bytes of zips.map((zip) => readFileSync(zip))) {
    expect(bytes.length).toBeLessThan(30e6);
    const files = unzipSync(bytes, { filter: ({ name }) => name === "manifest.json" });
    const manifest = JSON.parse(Buffer.from(files["manifest.json"]).toString());
    expect(manifest.permissions).toEqual(["webNavigation", "storage", "contextMenus"]);
    expect(Object.keys(manifest).filter((key) => /_permissions|content_scripts|accessible|external/.test(key))).toEqual(
      [],
    );
  }
  const lint = ["node_modules/web-ext/bin/web-ext.js", "lint", "--output=json", `--source-dir=${folder}-firefox.zip`];
  // It would ask the registry for a newer release of itself.
  const report = execFileSync(process.execPath, lint, { env: { ...process.env, NO_UPDATE_NOTIFIER: "1" } });
  expect(JSON.parse(report.toString())).toMatchObject({ errors: [], warnings: [], notices: [] });
  for (const path of [folder, ...zips]) rmSync(path, { recursive: true });
});

test("it gives the server's result for 2,000 links", async ({ extension }) => {
  const names = "paypal garden secure mail shop wallet club news login micros0ft".split(" ");
  const endings = ["example", "com", "top", "github.io", "weebly.com"];
  const paths = ["/", "/signin?user=7", "/blog/2026/05/tomatoes", "/out?next=https://paypa1.com/"];
  const urls = names.flatMap((a) =>
    names.flatMap((b) => endings.flatMap((ending) => paths.map((path) => `https://${a}-${b}.${ending}${path}`))),
  );
  const server = await loadClassifier();
  const served = await server.classify(urls.map((url) => ({ url, isLinkOnly: true })));
  await server.close();
  const nearly = (key, value) =>
    key === "request" && value ? "" : typeof value === "number" ? expect.closeTo(value, 3) : value;
  expect(await classifyIn(extension.inside, urls)).toEqual(JSON.parse(JSON.stringify(served), nearly));
  expect(new Set(served.map(({ verdict }) => verdict))).toEqual(new Set(["benign", "suspicious", "malicious"]));
});

test("Firefox checks no policy against a schema, so the extension does", () => {
  const { policy, mayGoOn, faults } = readManagedPolicy({
    mayGoOn: "false",
    block: "bad.example",
    brands: [{ name: "Acme" }, null],
    blockFeeds: ["phishing.txt"],
  });
  expect(mayGoOn).toBe(false);
  expect(policy.listing({ host: "a.bad.example", resource: "/" })).toMatchObject({ list: "block" });
  expect(faults.map((fault) => fault.split(" ")[0])).toEqual(["blockFeeds", "mayGoOn", '{"name":"Acme"}', "null"]);
});
