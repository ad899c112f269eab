import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../../lib/index";
import type * as Middleware from "../../lib/middleware";
import { DIST } from "../../lib/package-root";
import { readClassifierSettings } from "../../lib/settings";
import { inGroups, say, spread, timeEach, whole } from "./report";
import { browserHeaders, resourceOf } from "./samples";
import type { UrlSupply } from "./url-supply";

const built = <Module>(name: string): Promise<Module> => import(pathToFileURL(join(DIST, name)).href);

/** The built library and middleware, on this thread. */
export async function benchLibrary(urls: UrlSupply, mails: Buffer[]): Promise<void> {
  const classifier = await (await built<typeof Library>("index.js")).createClassifier(readClassifierSettings());
  async function rateOf(some: string[], explain = false): Promise<number> {
    const times = await timeEach(inGroups(some, 500), (group) => classifier.classify(group, { explain }));
    return (1000 * some.length) / times.reduce((sum, time) => sum + time);
  }

  await rateOf(urls.some(0.15, 8000));
  const fresh = urls.some(0.3, 10_000);
  const cold = await rateOf(fresh);
  say("Arrays of 500", `${whole(cold)} URLs/s cold, ${whole(await rateOf(fresh))} warm`);
  const explained = await rateOf(urls.some(0.1, 5000), true);
  say("The same, explained", `${whole(explained)} URLs/s, ${(cold / explained).toFixed(1)} times the work`);
  say("One URL", spread(await timeEach(urls.some(0.1, 3000), (url) => classifier.classify([url]))));
  say("One message", spread(await timeEach(mails.slice(0, 1000), classifier.classifyMessage)));
  await classifier.close();

  const options = { ...readClassifierSettings(), onReport: () => {} };
  const guard = await (await built<typeof Middleware>("middleware.js")).createGuard(options);
  const requests = urls
    .some(0.15, 5000)
    .map((url, visitor) => new Request(`https://shop.example${resourceOf(url)}`, { headers: browserHeaders(visitor) }));
  say("Middleware, with headers", spread(await timeEach(requests, guard)));
  await guard.close();
}
