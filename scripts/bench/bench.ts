import { availableParallelism, cpus } from "node:os";
import { program } from "commander";
import { BASELINE_OPTION, runBaseline } from "./baseline";
import { duringBulk, inBatches, manyAtOnce, oneByOne, percentile, upToLimits } from "./loads";
import { startServer } from "./running-server";
import { UrlSupply } from "./url-supply";

const FEWEST_URLS = 5000;
/** The size limits take this many URLs' worth of text, so they are left out for a short file. */
const URLS_FOR_LIMITS = 60_000;

program
  .name("npm run bench --")
  .description("Starts the server, and measures it over HTTP. No URL is sent twice.")
  .argument("<files...>", "real URLs, in any form that `sentinel scan` reads")
  .option(...BASELINE_OPTION)
  .parse();

const say = (name: string, value: string): void => console.log(name.padEnd(36) + value);
const whole = (value: number): string => Math.round(value).toLocaleString("en");
const spread = (times: number[]): string =>
  `median ${percentile(times, 0.5).toFixed(2)} ms, p99 ${percentile(times, 0.99).toFixed(1)} ms, of ${times.length}`;

const urls = await UrlSupply.read(program.args);
const total = urls.left;
if (total < FEWEST_URLS)
  program.error(`The files hold ${total} distinct URLs, and the benchmark needs ${FEWEST_URLS}.`);
const some = (share: number, most: number): string[] => urls.take(Math.min(share * total, most));
say("Machine", `${availableParallelism()} cores, ${cpus()[0].model}, Node ${process.versions.node}`);
say("URLs", `${whole(total)} distinct, of ${whole(urls.meanLength)} characters on average`);

const command: string | undefined = program.opts().baseline;
const baseline = command && runBaseline(command);
if (baseline) say("Baseline", `${whole(baseline.urls_per_s)} URLs/s, and ${baseline.one_url_ms} ms for one`);

const server = await startServer();
try {
  say("Ready", `${server.secondsToReady.toFixed(2)} s, in ${whole(await server.residentMegabytes())} MB`);
  await inBatches(server, some(0.07, 6000));
  await oneByOne(server, some(0.03, 2000));

  say("Single calls, 32 at once", `${whole(await manyAtOnce(server, some(0.05, 4000)))} URLs/s`);
  const singles = await oneByOne(server, some(0.03, 2000));
  say("One URL", spread(singles));
  const [calls, checks] = await duringBulk(server, some(0.25, 50_000), some(0.01, 1000));
  say("One URL during bulk work", spread(calls));
  say("Health during bulk work", spread(checks));

  const limits = total < URLS_FOR_LIMITS ? [] : await upToLimits(server, (count) => urls.take(count));
  for (const [name, times] of limits) say(`1/8 to all of the ${name} limit`, `${times.map(whole).join(", ")} ms`);

  const count = urls.left;
  const { rate, memory } = await inBatches(server, urls.take(count));
  say("Batches", `${whole(rate)} URLs/s, over ${whole(count)}`);
  say("Memory along the batches", `${memory.map(whole).join(", ")} MB`);
  if (baseline) {
    const share = percentile(singles, 0.5) / baseline.one_url_ms;
    say(
      "Against the baseline",
      `${(rate / baseline.urls_per_s).toFixed(1)} times its URLs/s, ${share.toFixed(2)} of its time for one`,
    );
  }
} finally {
  server.stop();
}
