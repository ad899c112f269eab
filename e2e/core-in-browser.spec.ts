import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { FOLDERS } from "../lib/host/reference/rows";

const ORIGIN = "https://core.test";
/** All that a browser must lend the core. */
const HOST = `
  import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
  export * from "./lib/core";
  export * from "./lib/host/reference/rows";

  env.wasm.wasmPaths = "/node_modules/onnxruntime-web/dist/";
  export const runtime = {
    async openNetwork(files) {
      const externalData = [{ path: "weights.bin", data: files["weights.bin"] }];
      const session = await InferenceSession.create(files["model.onnx"], { externalData });
      async function run({ size, length, ids }) {
        const feeds = Object.entries(ids).map(([name, values]) => [name, new Tensor("int32", values, [size, length])]);
        return (await session.run(Object.fromEntries(feeds))).logits.data;
      }
      return { device: "cpu", batchSize: 128, run, close: () => session.release() };
    },
  };
  export async function filesIn([folder, names]) {
    const bytesOf = async (name) => new Uint8Array(await (await fetch("/" + folder + "/" + name)).arrayBuffer());
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await bytesOf(name)])));
  }`;

const listed = (folder: string) => [folder, readdirSync(folder)];

test.beforeEach(async ({ page }) => {
  const { outputFiles } = await build({
    stdin: { contents: HOST, resolveDir: process.cwd() },
    ...{ bundle: true, platform: "browser", format: "esm", write: false },
  });
  await page.route(`${ORIGIN}/**`, (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    if (!path) return route.fulfill({ contentType: "text/html", body: "<!doctype html>" });
    return route.fulfill(path === "core.js" ? { contentType: "text/javascript", body: outputFiles[0].text } : { path });
  });
  await page.goto(ORIGIN);
});

test("in a browser, the core gives each bundle's reference outputs", async ({ page }) => {
  for (const folder of FOLDERS) {
    const rows = await page.evaluate(`import("/core.js").then(async (core) => {
      const bundle = core.parseBundle(await core.filesIn(${JSON.stringify(listed(folder))}));
      return core.referenceRows(await core.openModel(bundle, core.runtime));
    })`);
    const stored = JSON.parse(readFileSync(`lib/host/reference/${basename(folder)}.json`, "utf8"));
    expect(rows).toEqual(
      stored.rows.map((row) => ({ ...row, outputs: row.outputs.map((value) => expect.closeTo(value, 2)) })),
    );
  }
});

test("in a browser, the core judges a paste as the server does", async ({ page, request }) => {
  const pastes = [
    "hxxps://pаypal[.]com/signin",
    "https://urldefense.com/v3/__https://example.com/caf**A__;w6k!!AA!BB$",
    `curl https://www.wikipedia.org/ -d 'q=${btoa("<script>alert(document.cookie)</script>")}'`,
    "From: Support <help@micros0ft-support.com>\nSubject: Notice\n\nPay at usps-redeliver.top.Track it today.",
  ];
  const folders = ["link", "request", "message"].map((name) => listed(`models/${name}`));
  const replies = await page.evaluate(`import("/core.js").then(async (core) => {
    const [link, request, message] = await Promise.all(${JSON.stringify(folders)}.map(core.filesIn));
    const bundles = { link: core.parseBundle(link), request: core.parseBundle(request) };
    const classifier = await core.createClassifier({ ...bundles, message: core.parseMessageBundle(message) }, core.runtime);
    const replies = [];
    for (const text of ${JSON.stringify(pastes)}) replies.push(await classifier.classifyText(text));
    return JSON.parse(JSON.stringify(replies));
  })`);
  for (const [index, data] of pastes.entries()) {
    const served = await (await request.post("/api/classify/text", { data })).text();
    const nearly = (_, value) => (typeof value === "number" ? expect.closeTo(value, 3) : value);
    expect(replies[index]).toEqual(JSON.parse(served, nearly));
  }
});
