import { cpSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { BATCH, expect, manyUrls, PHISHING, test } from "./processes";

const OTHER = "lib/host/reference/format-1-link";
const FAILED = 'sentinel_model_reload_failed{detector="link"}';
const versionIn = (folder: string) => JSON.parse(readFileSync(join(folder, "card.json"), "utf8")).version;

test("a replaced bundle is served with no call lost or mixed, and a broken one is reported", async ({
  serve,
  folder,
}) => {
  cpSync("models/link", folder, { recursive: true });
  const server = await serve({ SENTINEL_LINK_MODEL: folder });
  const health = async () => (await fetch(`${server.origin}/api/health`)).json();
  const served = (from: string) =>
    expect.poll(health).toMatchObject({ status: "ok", models: { link: { version: versionIn(from) } } });

  // A batch of this size is cut into several turns, and each model has one answer for its first item.
  const seen = new Set<string>();
  let isOver = false;
  async function call(items: string[]) {
    while (!isOver) {
      const reply = await server.post(BATCH, { items });
      expect(reply.status).toBe(200);
      const { results } = await reply.json();
      const versions = new Set(results.map(({ models }) => models.link));
      seen.add(`${[...versions]} ${results[0].detectors.link.probability.toFixed(4)}`);
    }
  }
  const calls = Promise.all([call([PHISHING]), call([PHISHING, ...manyUrls(999)]), call([PHISHING, ...manyUrls(999)])]);
  try {
    await expect.poll(() => seen.size).toBe(1);
    cpSync(OTHER, folder, { recursive: true });
    await served(OTHER);

    truncateSync(join(folder, "weights.bin"), 10);
    await expect.poll(health).toMatchObject({
      status: "degraded",
      faults: { link: expect.stringMatching(/^The model file weights.bin is damaged/) },
      models: { link: { version: versionIn(OTHER) } },
    });
    expect(await server.metric(FAILED)).toBe(1);
    await expect.poll(() => server.output).toContain("The previous link model stays in use.");

    cpSync("models/link", folder, { recursive: true });
    await served("models/link");
    expect(await server.metric(FAILED)).toBe(0);
  } finally {
    isOver = true;
    await calls;
  }
  expect([...seen].map((answer) => answer.split(" ")[0])).toEqual([versionIn("models/link"), versionIn(OTHER)]);
});
