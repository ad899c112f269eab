import { isMainThread } from "node:worker_threads";

/** ONNX Runtime's one switch. Its native code reads it from the process's real environment, at the first session. */
const SWITCH = "ORT_DISABLE_TELEMETRY";

// As the package loads, so that an import on the main thread covers the workers that start later.
setSwitch();

/** Switches ONNX Runtime's telemetry off, or throws where this thread cannot and no other has. */
export function disableTelemetry(): void {
  if (setSwitch() || realEnvironment()[SWITCH] === "1") return;
  throw new Error(
    "ONNX Runtime would send telemetry, and it cannot be switched off from here, where process.env is only a copy. " +
      `Set ${SWITCH}=1 in the environment that starts Node.js, or import "threat-sentinel" on the main thread first.`,
  );
}

/** Whether the write is sure to have reached the real environment. A worker's does only under SHARE_ENV. */
function setSwitch(): boolean {
  // Node's own process.env makes a string of a number. An object that was put in its place, as by Jest, does not.
  Object.assign(process.env, { [SWITCH]: 1 });
  const isNative = process.env[SWITCH] === "1";
  process.env[SWITCH] = "1";
  return isMainThread && isNative;
}

/** Only a diagnostic report shows it to a worker. */
function realEnvironment(): NodeJS.Dict<string> {
  const report = process.report as NodeJS.ProcessReport & { excludeNetwork?: boolean; excludeEnv?: boolean };
  const { excludeNetwork, excludeEnv } = report;
  // With the network in it, a report asks DNS for the name of each open socket's address.
  Object.assign(report, { excludeNetwork: true, excludeEnv: false });
  try {
    return (report.getReport() as { environmentVariables?: NodeJS.Dict<string> }).environmentVariables ?? {};
  } finally {
    Object.assign(report, { excludeNetwork, excludeEnv });
  }
}
