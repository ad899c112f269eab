import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel } from "./load-model";
import { FOLDERS, referenceRows } from "./reference/rows";

// A bundle's texts and outputs for a few inputs, as they were when it was stored. A change of features or of inference
// shows here. After training a shipped bundle anew, run this with RENEW_REFERENCE set to its folder.
// Each format-N-link is a small bundle that the code of that format trained on synthetic rows, with the outputs that it
// gave. Never renew those.

test.each(FOLDERS)("%s gives its stored outputs", async (folder) => {
  const model = await loadModel(folder);
  const [{ version }, rows] = [model.card, await referenceRows(model)];
  await model.close();

  const path = `${import.meta.dirname}/reference/${folder.split("/").at(-1)}.json`;
  if (process.env.RENEW_REFERENCE === folder) writeFileSync(path, JSON.stringify({ version, rows }));
  const stored = JSON.parse(readFileSync(path, "utf8"));
  const closeTo = (row) => ({ ...row, outputs: row.outputs.map((value) => expect.closeTo(value, 2)) });
  expect({ version, rows }).toEqual({ ...stored, rows: stored.rows.map(closeTo) });
});
