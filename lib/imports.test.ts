import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

function importsOf(file) {
  return ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.flatMap(({ fileName }) => {
    const path = fileName.startsWith("@/")
      ? fileName.slice(2)
      : fileName.startsWith(".") && join(dirname(file), fileName);
    return path ? [".ts", ".tsx", "/index.ts"].map((ending) => join(path + ending)).filter(existsSync) : [];
  });
}

test("no file imports itself by way of others, not even for a type", () => {
  const [done, circles] = [new Set(), []];
  function visit(file, way) {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...way, file]);
    done.add(file);
  }
  for (const folder of ["app", "lib", "scripts"]) {
    for (const name of readdirSync(folder, { recursive: true }))
      if (/\.tsx?$/.test(name)) visit(join(folder, name), []);
  }
  expect(done.size).toBeGreaterThan(300);
  expect(circles).toEqual([]);
});
