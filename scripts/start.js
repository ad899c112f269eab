// `npm start` runs this with `exec`, or npm's signals would stop at the shell. Its `||` is for Windows, which has none.
import "./install.js";
import { spawnSync } from "node:child_process";

// In a process of its own, so that tsx does not stay in the server's memory.
const { status } = spawnSync(process.execPath, ["--import", "tsx", "scripts/build/build.ts"], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

const { serve } = await import("../dist/serve.js");
await serve();
