import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { sourceHash } from "./source-hash";

let dir: string;
let before: string;

function write(file: string, text: string) {
  mkdirSync(dirname(join(dir, file)), { recursive: true });
  writeFileSync(join(dir, file), text);
}

beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "sentinel-"));
  write("app/page.tsx", "first");
  write("lib/api/route.ts", "first");
  write("scripts/sentinel.ts", "first");
  before = sourceHash(dir);
});

afterEach(() => rmSync(dir, { recursive: true }));

test.each(["app/page.tsx", "app/new/style.css", "lib/api/route.ts", "next.config.js", "package-lock.json"])(
  "writing %s calls for a build",
  (file) => {
    write(file, "second");
    expect(sourceHash(dir)).not.toBe(before);
  },
);

test("renaming a file calls for a build", () => {
  renameSync(join(dir, "app/page.tsx"), join(dir, "app/route.tsx"));
  expect(sourceHash(dir)).not.toBe(before);
});

test.each(["README.md", "next-env.d.ts", "lib/api/route.test.ts", "lib/training/loop.ts", "models/link/card.json"])(
  "writing %s does not",
  (file) => {
    write(file, "second");
    expect(sourceHash(dir)).toBe(before);
  },
);
