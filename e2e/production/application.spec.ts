import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../free-port";
import { ATTACK, expect, need, test as base } from "./processes";
import { startProxy } from "./proxies";

/** A course on security has such files. */
const lessonOf = (number: number) => `lesson ${number}' UNION SELECT password FROM users--.txt`;

/** JupyterLab checks a socket's Origin against Host, talks to its kernels over WebSockets, and takes large uploads. */
const test = base.extend<{ jupyter: Record<string, string> }>({
  jupyter: async ({ folder, run }, use) => {
    const [port, root] = [await freePort(), join(folder, "work")];
    mkdirSync(join(root, "week"), { recursive: true });
    for (const number of [1, 2])
      writeFileSync(join(root, number === 1 ? "" : "week", lessonOf(number)), `Answer ${number}`);
    const options =
      `--no-browser --allow-root --ip=127.0.0.1 --port=${port} --IdentityProvider.token= --LabApp.news_url=None
      --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --LabApp.extension_manager=readonly`.split(/\s+/);
    const program = need("jupyter-lab");
    run(program, options, { cwd: root, env: { HOME: folder, PATH: `${join(program, "..")}:${process.env.PATH}` } });
    await expect(async () => expect((await fetch(`http://127.0.0.1:${port}/api`)).ok).toBe(true)).toPass();
    await use({ "127.0.0.1:8000": `127.0.0.1:${port}` });
  },
});

test.use({ bypassCSP: true });

for (const [program, file] of [
  ["nginx", "nginx-gate.conf"],
  ["caddy", "Caddyfile"],
  ["traefik", "traefik-gate.yaml"],
] as const) {
  test(`JupyterLab runs code and takes an upload behind ${program}`, async ({ folder, run, serve, jupyter, page }) => {
    const addresses = { ...jupyter, "127.0.0.1:3000": new URL((await serve()).origin).host };
    const { port } = await startProxy({ folder, run }, program, file, addresses);
    // Its page sets the cookie that a call must repeat. Traefik opens its port before it has read the file.
    await expect.poll(async () => (await page.request.get(`http://127.0.0.1:${port}/lab`)).status()).toBe(200);
    await page.goto(`http://127.0.0.1:${port}/api`);

    const done = await page.evaluate(async () => {
      const headers = { "X-XSRFToken": /_xsrf=([^;]+)/.exec(document.cookie)![1] };
      const body = JSON.stringify({ type: "file", format: "text", content: "x".repeat(3e6) });
      const upload = await fetch("/api/contents/large.txt", { method: "PUT", headers, body });
      const { id } = await (await fetch("/api/kernels", { method: "POST", headers })).json();
      const socket = new WebSocket(`ws://${location.host}/api/kernels/${id}/channels`);
      const header = { msg_id: "1", msg_type: "execute_request", session: "1", version: "5.3" };
      const request = {
        header,
        parent_header: {},
        metadata: {},
        channel: "shell",
        content: { code: "6 * 7", silent: false },
      };
      socket.onopen = () => socket.send(JSON.stringify(request));
      const result = await new Promise((resolve) => {
        socket.onclose = () => resolve("closed");
        socket.onmessage = ({ data }) =>
          JSON.parse(data).content.data && resolve(JSON.parse(data).content.data["text/plain"]);
      });
      return [upload.status, result];
    });
    expect(done).toEqual([201, "42"]);
  });
}

test("JupyterLab goes from watching to blocking as the docs say", async ({ folder, run, serve, jupyter, page }) => {
  test.setTimeout(240_000);
  const [policy, log] = ["policy.json", "sentinel.log"].map((name) => join(folder, name));
  writeFileSync(policy, '{ "modes": { "site.example": "watch" } }');
  const server = await serve({ SENTINEL_POLICY: policy });
  const addresses = { ...jupyter, "127.0.0.1:3000": new URL(server.origin).host };
  const origin = `http://127.0.0.1:${(await startProxy({ folder, run }, "nginx", "nginx-gate.conf", addresses)).port}`;
  async function read(number: number, inFolder?: string) {
    await page.goto(`${origin}/lab?reset`);
    for (const name of [inFolder, lessonOf(number)].filter(Boolean)) {
      await page.locator(".jp-DirListing-item", { hasText: name }).dblclick();
    }
    await expect(page.locator(".cm-content", { hasText: `Answer ${number}` })).toBeVisible();
  }

  await read(1);
  await page.reload();
  await expect(page.locator(".cm-content")).toBeVisible();
  expect(server.output).toContain('"decision":"would-block"');
  writeFileSync(log, server.output);
  const env = { ...process.env, SENTINEL_POLICY: policy };
  const drafted = execFileSync(process.execPath, ["dist/sentinel.js", "tune", "--trusted", log], {
    env,
    stdio: "pipe",
  });
  writeFileSync(`${policy}.new`, drafted.toString().replace('"watch"', '"block"'));
  renameSync(`${policy}.new`, policy);
  await expect.poll(async () => (await fetch(origin + ATTACK)).status).toBe(403);

  const refused: string[] = [];
  page.on("response", (reply) => reply.status() === 403 && refused.push(reply.url()));
  await read(2, "week");
  expect(refused).toEqual([]);
  await page.goto(`${origin}/api/contents/week?${ATTACK.split("?")[1]}`);
  const [, reference] = /reference: (\w+)/.exec(await page.locator("body").innerText())!;
  await expect.poll(() => server.output).toContain(`"reference":"${reference}"`);
});
