import { expect, test } from "vitest";
import { readClassifierSettings, readServerSettings } from "./settings";

test("by default nothing is limited, trusted or logged, and an empty variable counts as unset", () => {
  const settings = readServerSettings({ SENTINEL_POLICY: "", SENTINEL_WORKERS: "", SENTINEL_BLOCK_FROM: "" });
  expect(settings).toMatchObject({ rateLimit: 0, logUrls: false, blockFrom: 0.8, gateMode: "block", device: "cpu" });
  expect([settings.policy, settings.apiKey, settings.trustedProxies("127.0.0.1", 0)]).toEqual([
    undefined,
    undefined,
    false,
  ]);
});

test("values are read as people write them", () => {
  const env = { SENTINEL_DEVICE: "CUDA", SENTINEL_LOG_URLS: "Yes", SENTINEL_API_KEY: "from-a-file\n" };
  expect(readServerSettings(env)).toMatchObject({ device: "cuda", logUrls: true, apiKey: "from-a-file" });
});

test.each([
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
