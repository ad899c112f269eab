import { createReadStream, existsSync, statSync } from "node:fs";
import { createClassifier } from "../core";
import { readHost, withoutWww } from "../core/input/host";
import { NO_POLICY, type Policy } from "../core/policy/policy";
import { describeTuning } from "../guard/tune/describe";
import { readRecording, type Recorded } from "../guard/tune/read-recording";
import { tune } from "../guard/tune/tune";
import { watchModels } from "../host/live-models";
import { nodeRuntime } from "../host/onnx/runtime";
import { readPolicyJson } from "../host/policy/policy-file";
import { watchPolicy } from "../host/policy/watch-policy";
import { classifyOnce } from "../scan/classify-once";
import { printable } from "../scan/inert-text";
import { readTuneSettings } from "../settings";
import { print } from "./print";

interface TuneFlags {
  trusted?: boolean;
  host?: string;
  fields?: string;
}

const say = (line: string): void => console.error(printable(line));

/** Prints the policy in force with the drafted exemptions added, and says on standard error what each opens. */
export async function tuneCommand(paths: string[], { trusted = false, host: named, fields }: TuneFlags): Promise<void> {
  const { policy: path, blockFrom, device, ...folders } = readTuneSettings();
  const host = named === undefined ? undefined : readHost(named);
  if (host === null) throw new Error("--host takes a host name alone, such as site.example.");
  const missing = paths.find((each) => each !== "-" && (!existsSync(each) || statSync(each).isDirectory()));
  if (missing) throw new Error(`${missing} is no file.`);
  const watched = path ? await watchPolicy(path, { warn: say }) : undefined;
  watched?.close();
  const written = path ? await readPolicyJson(path) : {};

  let inForce: Policy = watched?.current ?? NO_POLICY;
  const models = await watchModels(
    folders,
    (bundles) => createClassifier(bundles, nodeRuntime(device), () => inForce),
    { warn: say },
  );
  const classify = classifyOnce({
    classify: (requests) => models.current.classify(requests, { explain: true }),
    get policy() {
      return inForce;
    },
  });
  async function* recording(): AsyncGenerator<Recorded> {
    for (const name of paths)
      yield* readRecording({ name, fields, bytes: name === "-" ? process.stdin : createReadStream(name) });
  }
  const tuning = await tune(recording(), {
    isTrusted: trusted,
    host: host && withoutWww(host),
    blockFrom,
    policy: inForce,
    judge: (requests, policy) => ((inForce = policy), classify(requests)),
  }).finally(models.close);
  if (tuning.records === 0)
    throw new Error("No request and no blocked line was found. Name a log, a HAR or a CSV of requests.");

  const exempt = [...((written.exempt as unknown[]) ?? []), ...tuning.accepted.map(({ exemption }) => exemption)];
  describeTuning(tuning).forEach(say);
  await print(`${asJson({ ...written, exempt })}\n`);
}

/** An exemption to a line, as one would write it. */
function asJson(policy: Record<string, unknown>): string {
  const keys = Object.entries(policy).map(([key, value]) => {
    const items = Array.isArray(value) && value.length > 0 && value.map((item) => `    ${JSON.stringify(item)}`);
    return `  ${JSON.stringify(key)}: ${items ? `[\n${items.join(",\n")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${keys.join(",\n")}\n}`.replace(/[^\n]+/g, printable);
}
