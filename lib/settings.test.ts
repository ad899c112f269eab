import { expect, test } from "vitest";
import {
  defaultWorkers,
  readClassifierSettings,
  readImapSecret,
  readServerSettings,
  readSquidSettings,
} from "./settings";

test("by default nothing is limited, trusted or logged, and an empty variable counts as unset", () => {
  const settings = readServerSettings({ SENTINEL_POLICY: "", SENTINEL_WORKERS: "", SENTINEL_BLOCK_FROM: "" });
  expect(settings).toMatchObject({ rateLimit: 0, logUrls: false, blockFrom: 0.8, gateMode: "block", device: "cpu" });
  expect([settings.policy, settings.apiKey, settings.trustedProxies]).toEqual([undefined, undefined, undefined]);
});

test("values are read as people write them", () => {
  const env = { SENTINEL_DEVICE: "CUDA", SENTINEL_LOG_URLS: "Yes", SENTINEL_API_KEY: "from-a-file\n" };
  expect(readServerSettings(env)).toMatchObject({ device: "cuda", logUrls: true, apiKey: "from-a-file" });
});

test("an origin is also a host, and a bare name only that", () => {
  const { allowedOrigins } = readServerSettings({ SENTINEL_ALLOWED_ORIGINS: "https://App.example:443/, box:3000" });
  expect(allowedOrigins).toEqual({ origins: ["https://app.example"], hosts: ["app.example", "box"] });
});

test.each([
  [{}, 8],
  [{ cores: 1 }, 1],
  [{ cores: 96 }, 16],
  [{ quota: "150000 100000\n" }, 2],
  [{ quota: "20000 100000\n" }, 1],
  [{ quota: "max 100000\n" }, 8],
  [{ memory: 1.5e9 }, 4],
  [{ memory: 0.5e9 }, 2],
])("a machine of 8 cores and 64 GB, but for %o, has %i workers", (machine, workers) => {
  expect(defaultWorkers({ cores: 8, quota: "", memory: 64e9, ...machine })).toBe(workers);
});

test.each([
  ["SENTINEL_ALLOWED_ORIGINS", "*"],
  ["SENTINEL_ALLOWED_ORIGINS", "https://app.example/page"],
  ["SENTINEL_API_KEY", ""],
  ["SENTINEL_API_KEY", "two words"],
  ["SENTINEL_WORKERS", "0"],
  ["SENTINEL_QUEUE_SIZE", "1.5"],
  ["SENTINEL_RATE_LIMIT", "60/min"],
  ["SENTINEL_TRUSTED_PROXIES", "true"],
  ["SENTINEL_TRUSTED_PROXIES", "1"],
  ["SENTINEL_BLOCK_FROM", "80"],
  ["SENTINEL_GATE_HEADER", "X-One, X-Two"],
  ["SENTINEL_GATE_MODE", "log"],
  ["SENTINEL_DEVICE", "gpu"],
  ["SENTINEL_LOG_URLS", "maybe"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readServerSettings({ [name]: value })).toThrow(`${name} must`);
});

test("the command line does not read the server's settings", () => {
  expect(readClassifierSettings({ SENTINEL_API_KEY: "", SENTINEL_POLICY: "a.json" })).toEqual({
    policy: "a.json",
    device: "cpu",
  });
});

test("a mailbox has exactly one secret, and a refusal does not show it", () => {
  expect(readImapSecret({ SENTINEL_IMAP_PASSWORD: "", SENTINEL_IMAP_TOKEN_FILE: "/run/token" })).toEqual({
    variable: "SENTINEL_IMAP_TOKEN_FILE",
    value: "/run/token",
    isToken: true,
    isFile: true,
  });
  expect(() => readImapSecret({})).toThrow("Set one of SENTINEL_IMAP_PASSWORD, SENTINEL_IMAP_PASSWORD_FILE, ");
  expect(() => readImapSecret({ SENTINEL_IMAP_PASSWORD: "a", SENTINEL_IMAP_TOKEN: "b" })).toThrow(
    /^Set only one of SENTINEL_IMAP_PASSWORD, SENTINEL_IMAP_TOKEN\.$/,
  );
});

test("Squid's helper names a wrong threshold", () => {
  expect(() => readSquidSettings({ SENTINEL_BLOCK_FROM: "80" })).toThrow("SENTINEL_BLOCK_FROM must");
});
