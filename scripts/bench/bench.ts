import { availableParallelism, cpus } from "node:os";
import { Option, program } from "commander";
import { BASELINE_OPTION, runBaseline } from "./baseline";
import { benchCommandLine } from "./command-line";
import { benchConnectors } from "./connectors";
import { benchDocuments } from "./documents";
import { benchExtension } from "./extension";
import { benchLibrary } from "./library";
import { readAttachments, readMails } from "./mail-supply";
import { say, whole } from "./report";
import { mailsOf } from "./samples";
import { benchServer } from "./server";
import { readDistinctUrls, UrlSupply } from "./url-supply";

const FEWEST_URLS = 5000;
const LINKS_IN_MADE_UP_MAIL = 30_000;

const PARTS = {
  server: () => benchServer(new UrlSupply(urls), { baseline, rules }),
  documents: () => benchDocuments(samples, options.rspamd),
  command: () => benchCommandLine(samples),
  library: () => benchLibrary(new UrlSupply(urls), mails),
  connectors: () => benchConnectors(samples),
  extension: () => benchExtension(urls),
};

const { only, rules, ...options } = program
  .name("npm run bench --")
  .description("Times each way in to the classifier.")
  .argument("<files...>", "real URLs, in any form that `sentinel scan` reads")
  .option("--mail <mailboxes...>", "real messages, as mbox; without them it makes up newsletters")
  .option("--attachments <folder>", "real PDFs and pictures, which are also attached to one real message in ten")
  .option("--rspamd <origin>", "an rspamd of your own, which gets the same messages")
  .option(...BASELINE_OPTION)
  .option("--rules <origin>", "a web server of your own with a rule engine, which gets calls as the gate does")
  .addOption(new Option("--only <part>", "time one part").choices(Object.keys(PARTS)))
  .parse()
  .opts<Partial<Record<"baseline" | "rules" | "only" | "attachments" | "rspamd", string> & { mail: string[] }>>();

const urls = await readDistinctUrls(program.args);
if (urls.length < FEWEST_URLS) {
  program.error(`The files hold ${urls.length} distinct URLs, and the benchmark needs ${FEWEST_URLS}.`);
}
const attachments = options.attachments ? await readAttachments(options.attachments) : [];
const mails = options.mail ? await readMails(options.mail, attachments) : mailsOf(urls.slice(0, LINKS_IN_MADE_UP_MAIL));
const samples = { urls, mails, attachments };
say("Machine", `${availableParallelism()} cores, ${cpus()[0].model}, Node ${process.versions.node}`);
say("URLs", `${whole(urls.length)} distinct, of ${whole(urls.join("").length / urls.length)} characters on average`);
const kilobytes = mails.reduce((sum, { length }) => sum + length, 0) / mails.length / 1000;
say("Messages", `${whole(mails.length)} ${options.mail ? "real" : "made up"}, of ${whole(kilobytes)} kB on average`);
const baseline = options.baseline ? runBaseline(options.baseline) : undefined;
if (baseline) say("Baseline", `${whole(baseline.urls_per_s)} URLs/s, and ${baseline.one_url_ms} ms for one`);

for (const [name, run] of Object.entries(PARTS)) {
  if (only && only !== name) continue;
  console.log(`\nThe ${name}`);
  await run();
}
