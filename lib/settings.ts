import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import proxyAddress from "proxy-addr";
import * as z from "zod";
import { MALICIOUS } from "./core/verdict/verdict";
import { DEVICES } from "./host/onnx/runtime";

type Environment = Record<string, string | undefined>;

/** One main thread can hardly feed more, so more than this is for the operator to choose. */
const MAX_DEFAULT_WORKERS = 16;
const MEMORY = { ofTwoWorkers: 1e9, ofEachOther: 250e6 };
const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

const count = (least: number): z.ZodType<number> => {
  const fault = `must be a whole number, ${least} or more`;
  return z.coerce.number(fault).int(fault).min(least, fault);
};
const oneOf = <const T extends readonly string[]>(values: T): z.ZodType<T[number]> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `must be one of: ${values.join(", ")}`));
const FRACTION = "must be a probability above 0, such as 0.8";

const proxyList = z.string().transform((list, context) => {
  const ranges = list.split(/[\s,]+/).filter(Boolean);
  try {
    // Elsewhere a bare number counts hops. Here it would be read as an address, and trust nobody.
    if (ranges.some((range) => /^\d+$/.test(range))) throw new TypeError();
    return proxyAddress.compile(ranges);
  } catch {
    context.addIssue("must list addresses or ranges, such as 127.0.0.1,10.0.0.0/8");
    return z.NEVER;
  }
});

/** `https://app.example` names a page that may call, and a host to answer to. `app.example` names only the host. */
const originList = z.string().transform((list, context) => {
  const allowed = { origins: [] as string[], hosts: [] as string[] };
  for (const entry of list.split(/[\s,]+/).filter(Boolean)) {
    const isOrigin = entry.includes("://");
    const url = URL.parse(isOrigin ? entry : `http://${entry}`);
    if (!url?.host || url.pathname.length > 1 || entry.includes("*")) {
      context.addIssue("must list origins or host names, such as https://app.example,sentinel.internal");
      return z.NEVER;
    }
    if (isOrigin) allowed.origins.push(`${url.protocol}//${url.host}`);
    allowed.hosts.push(url.hostname);
  }
  return allowed;
});

const classifierSchema = z.object({
  linkModel: z.string().optional(),
  requestModel: z.string().optional(),
  messageModel: z.string().optional(),
  policy: z.string().optional(),
  device: oneOf(DEVICES).default("cpu"),
});

const blockFrom = z.coerce.number(FRACTION).gt(0, FRACTION).max(1, FRACTION).default(MALICIOUS);
const tuneSchema = classifierSchema.extend({ blockFrom });
const squidSchema = tuneSchema.omit({ requestModel: true, messageModel: true });
const scanSchema = classifierSchema.extend({ workers: count(1).default(() => defaultWorkers(thisMachine())) });

const imapSecretSchema = z.object({
  imapPassword: z.string().optional(),
  imapPasswordFile: z.string().optional(),
  imapToken: z.string().optional(),
  imapTokenFile: z.string().optional(),
});

const serverSchema = scanSchema.extend({
  queueSize: count(1).default(20_000),
  rateLimit: count(0).default(0),
  trustedProxies: proxyList.optional(),
  allowedOrigins: originList.prefault(""),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be printable ASCII without spaces, and not empty. Unset it to serve without a key")
    .optional(),
  logLevel: oneOf(LOG_LEVELS).default("info"),
  logUrls: z.stringbool("must be true or false").default(false),
  blockFrom,
  gateHeader: z
    .string()
    .regex(/^[\w-]+$/, "must be the name of one header")
    .default("X-Forwarded-Uri"),
  gateMode: oneOf(["block", "watch"]).default("block"),
});

interface Machine {
  cores: number;
  /** A container's `cpu.max`: "150000 100000" is a core and a half, and "max 100000" is no limit. */
  quota: string;
  memory: number;
}

function thisMachine(): Machine {
  // Node 20 does not count the quota among its cores.
  const CPU_MAX = "/sys/fs/cgroup/cpu.max";
  const quota = existsSync(CPU_MAX) ? readFileSync(CPU_MAX, "utf8") : "";
  return {
    cores: availableParallelism(),
    quota,
    memory: Math.min(process.constrainedMemory() || Infinity, totalmem()),
  };
}

/** One for each core that the process may use, as far as its memory goes. */
export function defaultWorkers({ cores, quota, memory }: Machine): number {
  const [allowed, period] = quota.split(" ").map(Number);
  const byMemory = 2 + Math.max(0, Math.floor((memory - MEMORY.ofTwoWorkers) / MEMORY.ofEachOther));
  return Math.min(cores, Math.ceil(allowed / period) || cores, byMemory, MAX_DEFAULT_WORKERS);
}

export type ServerSettings = z.infer<typeof serverSchema>;

/** `logUrls` is read from SENTINEL_LOG_URLS. */
const variableOf = (setting: string): string => `SENTINEL_${setting.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

function read<Schema extends z.ZodObject>(schema: Schema, env: Environment): z.infer<Schema> {
  const values = Object.keys(schema.shape).map((setting) => {
    const value = env[variableOf(setting)];
    // Empty counts as unset, but an empty key is a secret that failed to arrive, and must not open the server.
    return [setting, value === "" && setting !== "apiKey" ? undefined : value];
  });
  const { data, error } = schema.safeParse(Object.fromEntries(values));
  if (!error) return data;
  throw new Error(error.issues.map(({ path, message }) => `${variableOf(String(path[0]))} ${message}.`).join(" "));
}

export function readClassifierSettings(env: Environment = process.env): z.infer<typeof classifierSchema> {
  return read(classifierSchema, env);
}

export function readTuneSettings(env: Environment = process.env): z.infer<typeof tuneSchema> {
  return read(tuneSchema, env);
}

export function readScanSettings(env: Environment = process.env): z.infer<typeof scanSchema> {
  return read(scanSchema, env);
}

export function readSquidSettings(env: Environment = process.env): z.infer<typeof squidSchema> {
  return read(squidSchema, env);
}

/** What signs in to a mailbox, and the variable that it came from. */
export interface ImapSecret {
  variable: string;
  isToken: boolean;
  /** Whether `value` is the path of the file that holds it. */
  isFile: boolean;
  value: string;
}

export function readImapSecret(env: Environment = process.env): ImapSecret {
  const settings = Object.entries(read(imapSecretSchema, env));
  const given = settings.flatMap(([setting, value]) => (value ? [{ variable: variableOf(setting), value }] : []));
  if (given.length !== 1) {
    const names = given.length > 0 ? given.map(({ variable }) => variable) : settings.map(([name]) => variableOf(name));
    throw new Error(`Set ${given.length > 0 ? "only " : ""}one of ${names.join(", ")}.`);
  }
  const [{ variable, value }] = given;
  return { variable, value, isToken: variable.includes("_TOKEN"), isFile: variable.endsWith("_FILE") };
}

export function readServerSettings(env: Environment = process.env): ServerSettings {
  return read(serverSchema, env);
}
