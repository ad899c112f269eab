import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, need, test as base } from "./processes";

const ENTRIES = {
  library: [pathToFileURL("dist/index.js"), "createClassifier"],
  middleware: [pathToFileURL("dist/middleware.js"), "createGuard"],
};
const SET = 'process.env.ORT_DISABLE_TELEMETRY = "1";';
const START = "new Worker(file)";

interface Way {
  /** The main thread's code. `file` loads the models, from `entry`. */
  main: string;
  /** What `file` does first. */
  first?: string;
  env?: string[];
}

const LOADS: Record<string, Way> = {
  "on the main thread": { main: "await import(file)" },
  "on the main thread, where the command asked for telemetry": {
    main: "await import(file)",
    env: ["ORT_DISABLE_TELEMETRY=0"],
  },
  "in a worker, with the switch in the command": { main: START, env: ["ORT_DISABLE_TELEMETRY=1"] },
  "in a worker, with the switch set on the main thread": { main: SET + START },
  "in a worker, after an import on the main thread": { main: `await import(entry); ${START}` },
  "in a worker whose copy is empty": { main: "await import(entry); new Worker(file, { env: {} })" },
  "in a worker that shares the environment": { main: "new Worker(file, { env: SHARE_ENV })" },
  "in a worker that has a port open, whose name it must not look up": {
    main: SET + START,
    first: 'await new Promise((open) => net.createServer().listen(0, "127.0.0.9", open).unref());',
  },
};

const REFUSES: Record<string, Way> = {
  "in a plain worker": { main: START },
  "in a worker that sets the switch itself": { main: START, first: SET },
  "in a worker that is given the switch": { main: 'new Worker(file, { env: { ORT_DISABLE_TELEMETRY: "1" } })' },
  "in a worker, where the command asked for telemetry": { main: START, env: ["ORT_DISABLE_TELEMETRY=0"] },
  "in a worker that shares only another worker's copy": {
    main: `new Worker("const t = require('worker_threads'); new t.Worker(new URL(t.workerData), { env: t.SHARE_ENV })",
      { eval: true, workerData: file.href })`,
  },
  "where process.env was replaced": { main: "process.env = { ...process.env }; await import(file)" },
};

/** Runs a program, and gives what it printed, the system calls that it made, and the files that it left. */
const test = base.extend<{
  traced: (way: Way, entry: (string | URL)[]) => Promise<{ output: string; calls: string; files: string[] }>;
}>({
  traced: ({ run, folder }, use) =>
    use(async ({ main, first = "", env = [] }, [entry, create]) => {
      const [file, program, calls] = ["load.mjs", "main.mjs", "calls"].map((name) => join(folder, name));
      writeFileSync(
        file,
        `import net from "node:net";
         ${first}
         const { ${create}: create } = await import("${entry}");
         await create().then((loaded) => loaded.close()).then(() => "Loaded.", String).then(console.log);`,
      );
      writeFileSync(
        program,
        `import { SHARE_ENV, Worker } from "node:worker_threads";
         const [file, entry] = [new URL("${pathToFileURL(file)}"), "${entry}"];
         ${main}`,
      );
      // Nothing is inherited, since ONNX Runtime also keeps quiet where it finds CI set.
      const bare = ["env", "-i", `HOME=${folder}`, `TMPDIR=${folder}`, ...env];
      const running = run(need("strace"), [
        "-fo",
        calls,
        "-e",
        "trace=connect,%file",
        ...bare,
        process.execPath,
        program,
      ]);
      expect(await running.closed, running.output).toEqual([0, null]);
      const files = readdirSync(folder).filter((name) => ![file, program, calls].includes(join(folder, name)));
      return { output: running.output, calls: readFileSync(calls, "utf8"), files };
    }),
});

for (const [name, entry] of Object.entries(ENTRIES)) {
  for (const [where, way] of Object.entries(LOADS)) {
    test(`the ${name} loads without telemetry ${where}`, async ({ traced }) => {
      const { output, calls, files } = await traced(way, entry);

      expect(output).toBe("Loaded.\n");
      expect(calls).toContain("libonnxruntime");
      expect(calls).not.toMatch(/\bconnect\(/);
      expect(files).toEqual([]);
    });
  }

  for (const [where, way] of Object.entries(REFUSES)) {
    test(`the ${name} refuses to load ${where}`, async ({ traced }) => {
      const { output, calls, files } = await traced(way, entry);

      expect(output).toContain("Set ORT_DISABLE_TELEMETRY=1");
      expect(calls).not.toMatch(/libonnxruntime|\bconnect\(/);
      expect(files).toEqual([]);
    });
  }
}
