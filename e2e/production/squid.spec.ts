import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SENTINEL } from "./peers";
import { childrenOf, expect, need, PHISHING, test } from "./processes";
import { startSquid } from "./squid";

const [GOOD, BAD] = ["en.wikipedia.org", new URL(PHISHING).host];
const hosts = [GOOD, BAD, "paypa1.com", "bit.ly"];
const reasonOn = (page) => /<p id="reason">(.*)<\/p>/.exec(page)[1];
const helpersOf = (squid) =>
  childrenOf(squid).filter((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("sentinel.js"));

test.describe("with Squid", () => {
  test.beforeEach(() => void need("squid"));

  test("it blocks links and tunnels, with the reason on the page, and logs no URL itself", async ({ folder, run }) => {
    const squid = await startSquid({ folder, run }, { hosts });
    expect(await squid.visit(`http://${GOOD}/wiki/Owl`)).toEqual({ status: 200, page: "The site." });
    const { status, page } = await squid.visit(`${PHISHING}?secret=hunter2`);
    expect(status).toBe(403);
    expect(page).toContain("The host imitates PayPal (paypal[.]com)");
    expect((await squid.visit(`http://${GOOD}/go?url=${encodeURIComponent(PHISHING)}`)).status).toBe(403);
    expect((await squid.visit("paypa1.com")).status).toBe(403);
    expect((await squid.visit(GOOD)).status).toBe(200);

    // An attack on a site is no danger to whoever browses, and a short link is only unknown.
    const passing = [`http://${GOOD}/w?id=1'%20UNION%20SELECT%20password%20FROM%20users--`, "http://bit.ly/3xYzAbC"];
    for (const url of passing) expect((await squid.visit(url)).status).toBe(200);
    expect(squid.reached).toHaveLength(3);
    await expect
      .poll(() => squid.log("access"))
      .toMatch(/^403 paypa1\.com malicious:0\.\d\d$[^]*^200 bit\.ly unknown:/m);
    expect(squid.log("cache")).not.toMatch(/hunter2|paypa|wikipedia/);
  });

  test("the policy holds as it changes, and what a reason quotes stays text", async ({ folder, run }) => {
    const policy = join(folder, "policy.json");
    writeFileSync(policy, JSON.stringify({ block: [`${GOOD}/~ann/`, `${GOOD}/a&amp;b"'%3Cb%3E%25U`] }));
    const squid = await startSquid({ folder, run }, { hosts, settings: `SENTINEL_POLICY=${policy}` });
    expect((await squid.visit(`http://${GOOD}/~ann/page`)).page).toContain("Policy blocks");
    const { page } = await squid.visit(`http://${GOOD}/a&amp;b"'<b>%25U`);
    expect(reasonOn(page)).toMatch(/^Policy blocks [^<>"']*&amp;amp;[^<>"']*$/);

    writeFileSync(policy, JSON.stringify({ allow: ["paypa1.com"] }));
    let number = 0;
    await expect.poll(async () => (await squid.visit(`http://paypa1.com/${number++}`)).status).toBe(200);
  });

  /** Squid has asked about 200 links, every second one bad, and its helper has not answered. */
  async function midWork(context) {
    const squid = await startSquid(context, { hosts });
    await squid.visit(`http://${GOOD}/first`);
    const [helper] = helpersOf(squid);
    process.kill(helper, "SIGSTOP");
    const urls = Array.from({ length: 200 }, (_, at) => `http://${at % 2 ? BAD : GOOD}/wiki/${at}`);
    const visitAll = () => Promise.all(urls.map(squid.visit));
    const visits = visitAll();
    // This answer is remembered, and comes after Squid has taken the others.
    await squid.visit(`http://${GOOD}/first`);
    return { squid, helper, visits, visitAll, statuses: urls.map((_, at) => (at % 2 ? 403 : 200)) };
  }

  test("when the helper is killed mid-work, nothing passes unjudged, and a new one takes over", async ({
    folder,
    run,
  }) => {
    const { squid, helper, visits, visitAll, statuses } = await midWork({ folder, run });
    process.kill(helper, "SIGKILL");
    for (const [at, { status, page }] of (await visits).entries()) {
      // An honest link is never given another's reason.
      if (status !== statuses[at]) expect([status, reasonOn(page)]).toEqual([403, ""]);
    }
    expect((await visitAll()).map(({ status }) => status)).toEqual(statuses);
    expect(squid.log("cache")).not.toMatch(/paypa|wikipedia/);
  });

  test("when Squid restarts its helpers mid-work, every request is answered", async ({ folder, run }) => {
    const { squid, helper, visits, statuses } = await midWork({ folder, run });
    // As logrotate has it do each day.
    squid.child.kill("SIGUSR1");
    await expect
      .poll(() => helpersOf(squid).length)
      .toBe(2)
      .finally(() => process.kill(helper, "SIGCONT"));
    expect((await visits).map(({ status }) => status)).toEqual(statuses);
    await expect.poll(() => helpersOf(squid)).not.toContain(helper);
  });

  test("what overflows Squid's queue is refused, and not let through unjudged", async ({ folder, run }) => {
    const edit = (text) =>
      text.replace(/concurrency=.* children-max=\d+/, "concurrency=1 queue-size=1 children-startup=1 children-max=1");
    const squid = await startSquid({ folder, run }, { hosts, edit });
    await squid.visit(`http://${GOOD}/first`);
    const [helper] = helpersOf(squid);
    process.kill(helper, "SIGSTOP");
    const visits = Array.from({ length: 10 }, (_, at) => squid.visit(`${PHISHING}/${at}`));
    const first = await Promise.race(visits).finally(() => process.kill(helper, "SIGCONT"));
    await Promise.all(visits);
    expect(first.status).not.toBe(200);
    expect(squid.reached).toEqual(["/first"]);
  });

  test("told to watch, it logs the verdict and blocks nothing", async ({ folder, run }) => {
    const edit = (text) => text.replace("deny sentinel_blocks", "$& !all");
    const squid = await startSquid({ folder, run }, { hosts, edit });
    expect((await squid.visit(PHISHING)).status).toBe(200);
    await expect.poll(() => squid.log("access")).toContain(`200 ${BAD} malicious:`);
  });
});

test("the helper answers each channel, needs the link model alone, and ends with its input", async ({ run }) => {
  const env = { SENTINEL_REQUEST_MODEL: "/none", SENTINEL_MESSAGE_MODEL: "/none" };
  const helper = run(process.execPath, [SENTINEL, "squid"], { env });
  const lines = ["7 paypa1.com:443 -", `0 ${GOOD}:443 -`, "3 %5B::1%5D:8443 -", "4 - -", "5 /path -"];
  helper.child.stdin.end([...lines, `6 http://${GOOD}/${"a".repeat(1e6)} -`, `http://${GOOD}/`].join("\n"));
  expect(await helper.closed).toEqual([0, null]);
  expect(helper.output.match(/^.*log=\w+/gm)).toEqual([
    "7 OK log=malicious",
    "0 ERR log=benign",
    "3 ERR log=benign",
    "4 OK log=error",
    "5 OK log=error",
    "6 OK log=error",
    "ERR log=benign",
  ]);
});

test("the helper heeds its threshold, and ends without a word when Squid has gone", async ({ run }) => {
  const helper = run(process.execPath, [SENTINEL, "squid"], { env: { SENTINEL_BLOCK_FROM: "1" } });
  helper.child.stdin.write("1 paypa1.com:443 -\n");
  await expect.poll(() => helper.output).toMatch(/^1 ERR log=malicious.*\n$/);
  const said = helper.output;
  helper.child.stdout.destroy();
  helper.child.stdin.write(`2 ${PHISHING} -\n`);
  expect(await helper.closed).toEqual([0, null]);
  expect(helper.output).toBe(said);
});
