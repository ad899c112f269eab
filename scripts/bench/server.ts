import type { Baseline } from "./baseline";
import { ruleEngineAt, type Sent } from "./client";
import { duringBulk, inBatches, manyAtOnce, upToLimits } from "./loads";
import { percentile, say, spread, timeEach, whole } from "./report";
import { startServer } from "./running-server";
import { browserHeaders, resourceOf } from "./samples";
import type { UrlSupply } from "./url-supply";

/** The size limits take this many URLs' worth of text, so they are left out for a short file. */
const URLS_FOR_LIMITS = 60_000;

export interface Peers {
  baseline?: Baseline;
  /** The origin of a web server with a rule engine. */
  rules?: string;
}

export async function benchServer(urls: UrlSupply, { baseline, rules }: Peers): Promise<void> {
  const server = await startServer();
  /** Gives the median of calls that come alone. Those that come first only warm the code up. */
  async function singles(
    name: string,
    sentOf: (url: string, index: number) => Sent,
    call = server.call,
  ): Promise<number> {
    const calls = (share: number, most: number): Sent[] => urls.some(share, most).map(sentOf);
    await manyAtOnce(call, calls(0.03, 3000));
    const rate = await manyAtOnce(call, calls(0.04, 4000));
    const times = await timeEach(calls(0.01, 1000), call);
    say(name, `${whole(rate)} calls/s, 32 at once; alone, ${spread(times)}`);
    return percentile(times, 0.5);
  }
  const plain = (url: string): Sent => ({ path: "/api/classify", body: { url } });
  const atGate = (url: string, headers = {}): Sent => ({
    path: "/api/gate",
    headers: { ...headers, "X-Forwarded-Uri": resourceOf(url) },
  });

  try {
    say("Ready", `${server.secondsToReady.toFixed(2)} s, in ${whole(await server.residentMegabytes())} MB`);
    await inBatches(server, urls.some(0.1, 10_000));
    const one = await singles("/api/classify", plain);
    await singles("/api/gate", (url) => atGate(url));
    await singles("/api/gate, with headers", (url, visitor) => atGate(url, browserHeaders(visitor)));
    if (rules) await singles("The rule engine", (url) => ({ path: resourceOf(url) }), ruleEngineAt(rules));

    /** Each call follows one for a single URL, so that both meet the machine in the same mood. */
    async function alone(name: string, calls: Sent[]): Promise<void> {
      const pairs = calls.flatMap((sent) => [plain(urls.take(1)[0]), sent]);
      const times = await timeEach(pairs, server.call);
      const [plains, own] = [0, 1].map((side) => times.filter((_, index) => index % 2 === side));
      say(name, `${spread(own)}; ${(percentile(own, 0.5) / percentile(plains, 0.5)).toFixed(1)} times one URL`);
    }
    await alone(
      "One URL, explained",
      urls.some(0.01, 1000).map((url) => ({ path: "/api/classify", body: { url, explain: true } })),
    );
    await alone(
      "/api/scan, of one line",
      urls.some(0.01, 1000).map((body) => ({ path: "/api/scan", body })),
    );

    const [calls, checks] = await duringBulk(server, urls.some(0.1, 50_000), urls.some(0.01, 1000));
    say("One URL during bulk work", spread(calls));
    say("Health during bulk work", spread(checks));
    const limits = urls.total < URLS_FOR_LIMITS ? [] : await upToLimits(server.call, (count) => urls.take(count));
    for (const [name, times] of limits) say(`1/8 to all of the ${name} limit`, `${times.map(whole).join(", ")} ms`);

    const rest = urls.some(1, Infinity);
    const { rate, memory } = await inBatches(server, [...rest]);
    const warm = await inBatches(server, Array<string[]>(10).fill(rest.slice(0, 2000)).flat());
    say("Batches", `${whole(rate)} URLs/s cold, over ${whole(rest.length)}; ${whole(warm.rate)} warm`);
    say("Memory along the batches", `${memory.map(whole).join(", ")} MB`);
    if (!baseline) return;
    const [faster, share] = [rate / baseline.urls_per_s, one / baseline.one_url_ms];
    say("Against the baseline", `${faster.toFixed(1)} times its URLs/s cold, ${share.toFixed(2)} of its time for one`);
  } finally {
    server.stop();
  }
}
