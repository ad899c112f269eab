import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { pdf, pdfLink, qrPicture, zip } from "../../lib/readers/document/test-documents";
import { ATTACK, expect, HONEST, PHISHING, type Running, test, whenReady } from "./processes";

/** As in a user's shell: without the settings that `npm test` hands down, and on a network that may be closed. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:package|lifecycle|config_local)/.test(name)),
  ),
  ONNXRUNTIME_NODE_INSTALL: "skip",
};
const sh = (command: string, cwd: string) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });
const LISTEN = { PORT: "0", HOST: "" };

const CONSUMER = `
import { createClassifier, InputError, type Verdict } from "threat-sentinel";
const classifier = await createClassifier();
const verdict: Verdict = (await classifier.classify("${PHISHING}")).verdict;
const [first, second] = await classifier.classify([{ url: "${ATTACK}" }, ""]);
const refused = await classifier.classify("just words").catch((error) => error instanceof InputError && error.code);
// @ts-expect-error A result has no such field.
first.nothing;
await classifier.close();
console.log(JSON.stringify([verdict, "error" in first || first.detectors.request?.kind, "error" in second, refused]));
`;

async function expectWholeProduct(running: Running) {
  const server = await whenReady(running);
  expect(await (await server.post("/api/classify", { url: PHISHING })).json()).toMatchObject({ verdict: "malicious" });
  expect(await (await server.post("/api/scan", HONEST)).text()).toContain('{"done":true}');
  // These readers are loaded late, from files of their own.
  const body = zip({ a: pdf({ page: pdfLink(HONEST) }), b: await qrPicture(HONEST, true) });
  const scanned = await (await fetch(`${server.origin}/api/scan`, { method: "POST", body })).text();
  expect(JSON.parse(scanned.split("\n")[0]).rows).toMatchObject([{ url: HONEST }, { url: HONEST }]);
  expect(await (await fetch(`${server.origin}/robots.txt`)).text()).toContain("Disallow");
  for (const page of ["/", "/bulk", "/models", "/api-docs"]) {
    const reply = await fetch(server.origin + page);
    const assets = new Set((await reply.text()).match(/\/_next\/static\/[\w./-]+\.(?:js|css)\b/g));
    const statuses = await Promise.all([...assets].map(async (path) => (await fetch(server.origin + path)).status));
    expect([page, reply.status, ...new Set(statuses)]).toEqual([page, 200, 200]);
  }
  server.child.kill();
  expect(await server.closed).toEqual([0, null]);
}

const SOURCES = {
  "a tarball": (folder: string) =>
    join(folder, JSON.parse(sh(`npm pack --json --pack-destination ${folder}`, "."))[0].filename),
  "a git URL"(folder: string) {
    // A repository of the files as they are now, committed or not.
    const repository = join(folder, "repository");
    const files = sh("git ls-files -z --cached --others --exclude-standard", ".").split("\0").filter(existsSync);
    for (const file of files) cpSync(file, join(repository, file));
    sh("git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test", repository);
    return `git+${pathToFileURL(repository)}`;
  },
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command and the typed library work`, async ({ folder, run }) => {
    test.setTimeout(600_000);
    const project = join(folder, "project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    sh(`npm install --no-audit --no-fund --prefer-offline ${sourceIn(folder)}`, project);
    expect(readdirSync(join(project, "node_modules"))).not.toContain("@tensorflow");

    const sentinel = join(project, "node_modules/.bin/sentinel");
    expect(sh(`${sentinel} check ${HONEST}`, project)).toMatch(/^Verdict +benign/);
    // A relative path is the user's, not the package's.
    writeFileSync(join(project, "policy.json"), "{}");
    await expectWholeProduct(
      run(sentinel, ["serve"], { cwd: project, env: { ...LISTEN, SENTINEL_POLICY: "policy.json" } }),
    );

    writeFileSync(join(project, "use.ts"), CONSUMER);
    sh(`${resolve("node_modules/.bin/tsc")} use.ts --strict --module nodenext --target es2022`, project);
    expect(JSON.parse(sh("node use.js", project))).toEqual(["malicious", "sqli", true, "not-a-url"]);
  });
}

test("the standalone folder is the whole server, wherever it is put", async ({ folder, run }) => {
  const [, built] = /COPY --from=build \/source\/(\S+)/.exec(readFileSync("Dockerfile", "utf8"))!;
  sh("npm run standalone", ".");
  cpSync(built, folder, { recursive: true });

  await expectWholeProduct(run(process.execPath, ["server.js"], { cwd: folder, env: LISTEN }));
});
