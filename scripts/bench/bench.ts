import { availableParallelism, cpus } from "node:os";
import { Option, program } from "commander";
import { BASELINE_OPTION, runBaseline } from "./baseline";
import { benchCommandLine } from "./command-line";
import { benchLibrary } from "./library";
import { say, whole } from "./report";
import { benchServer } from "./server";
import { readDistinctUrls, UrlSupply } from "./url-supply";

const FEWEST_URLS = 5000;

const PARTS = {
  server: () => benchServer(new UrlSupply(urls), { baseline, rules }),
  command: () => benchCommandLine(urls),
  library: () => benchLibrary(new UrlSupply(urls)),
};

const { only, rules, ...options } = program
  .name("npm run bench --")
  .description("Times the server, the command line, the library and the middleware.")
  .argument("<files...>", "real URLs, in any form that `sentinel scan` reads")
  .option(...BASELINE_OPTION)
  .option("--rules <origin>", "a web server of your own with a rule engine, which gets calls as the gate does")
  .addOption(new Option("--only <part>", "time one part").choices(Object.keys(PARTS)))
  .parse()
  .opts<{ baseline?: string; rules?: string; only?: string }>();

const urls = await readDistinctUrls(program.args);
if (urls.length < FEWEST_URLS) {
  program.error(`The files hold ${urls.length} distinct URLs, and the benchmark needs ${FEWEST_URLS}.`);
}
say("Machine", `${availableParallelism()} cores, ${cpus()[0].model}, Node ${process.versions.node}`);
say("URLs", `${whole(urls.length)} distinct, of ${whole(urls.join("").length / urls.length)} characters on average`);
const baseline = options.baseline ? runBaseline(options.baseline) : undefined;
if (baseline) say("Baseline", `${whole(baseline.urls_per_s)} URLs/s, and ${baseline.one_url_ms} ms for one`);

for (const [name, run] of Object.entries(PARTS)) {
  if (only && only !== name) continue;
  console.log(`\nThe ${name}`);
  await run();
}
