import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { freePort } from "../free-port";
import { ATTACK, expect, test } from "./processes";

const NEXT = resolve("node_modules/next/dist/bin/next");

/** The files of the manual's Next.js example, each of which starts with its name in a comment. */
function filesInManual(): [string, string][] {
  const blocks = readFileSync("docs/middleware.md", "utf8").matchAll(/^\/\/ (\S+\.js)\n([^]*?)^```/gm);
  return [...blocks].map(([, name, code]) => [name, code]);
}

test("a Next.js app that is set up as the manual says refuses attacks, and still gets its bodies", async ({ run }) => {
  // Inside the repository, whose node_modules stand in for the app's.
  const app = test.info().outputPath("app");
  const files = [
    ...filesInManual(),
    ["package.json", '{ "type": "module" }'],
    // Or the build would take the repository's.
    ["instrumentation.js", "export function register() {}"],
    ["app/items/route.js", "export const POST = async (request) => new Response(await request.text());"],
  ];
  for (const [name, code] of files) {
    mkdirSync(dirname(join(app, name)), { recursive: true });
    writeFileSync(join(app, name), code);
  }
  for (const name of ["package.json", "dist", "models"]) {
    cpSync(name, join(app, "node_modules/threat-sentinel", name), { recursive: true });
  }
  const options = { cwd: app, env: { NEXT_TELEMETRY_DISABLED: "1" } };
  const build = run(process.execPath, [NEXT, "build"], options);
  expect(await build.closed, build.output).toEqual([0, null]);
  const port = await freePort();
  const server = run(process.execPath, [NEXT, "start", "-H", "127.0.0.1", "-p", String(port)], options);
  await expect.poll(() => server.output).toContain("Ready");

  async function post(path: string, body: string, headers = {}) {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", body, headers });
    return reply.ok ? reply.text() : reply.status;
  }
  const honest = JSON.stringify({ note: "Two for Friday, please", pad: "x".repeat(100) });
  expect(await post("/items", honest)).toBe(honest);
  expect(await post(ATTACK, honest)).toBe(403);
  expect(await post("/items", '{"note":"<img src=0 onerror=alert(3)>"}')).toBe(403);
  expect(await post("/items", honest, { Cookie: "who=1' or 2=2--" })).toBe(403);
  expect(await post("/items", "x".repeat(300_000))).toBe(413);
  await expect.poll(() => server.output).toContain('{"location":"cookie","parameter":"who","kind":"sqli",');
});
