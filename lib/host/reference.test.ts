import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { linkTexts } from "../core/features/link/texts";
import { requestParts } from "../core/features/request/parts";
import { wholeText } from "../core/features/whole/text";
import { readTarget } from "../core/input/read-target";
import { standingOf } from "../core/sites/site";
import { loadModel } from "../core/engine/model";

// A bundle's texts and outputs for a few inputs, as they were when it was stored. A change of features or of inference
// shows here. After training a shipped bundle anew, run this with RENEW_REFERENCE set to its folder.
// format-1-link is a small bundle that release 0.2.0 trained on synthetic rows, with the outputs that it gave. Never renew it.

const LINKS = [
  "example.com",
  "https://www.wikipedia.org/wiki/Caf%C3%A9/?a=1",
  "http://203.0.113.77:48213/bin.sh",
  "https://someone.github.io/d/9f86d081884c7d659a2f/ann@example.org",
  "https://secure.bank.co.uk.sign-in.top/a/very/long/path/that/goes/on/past/what/the/network/reads/of/a/text/and/on/and/on",
  "https://bücher.de/",
].map((url) => ({ url }));
const REQUESTS = [
  { url: "/shop/item.php?id=7&q=caf%C3%A9+au+lait" },
  { url: "/item?id=1%2527/**/or/**/1=1--#<svg/onload=alert(1)>" },
  { url: `/get?file=${"..%c0%af".repeat(30)}etc/passwd` },
  { url: "/api", method: "PUT", body: '{"user":{"name":"Zoë O\'Neill","id":{"$ne":0}},"cmd":";id"}' },
];

const TEXTS = {
  link: (input) => linkTexts(readTarget(input)),
  parts: (input, { tokenizer }) => requestParts(readTarget(input), tokenizer.config).flatMap((part) => part.texts),
  whole: (input, { tokenizer }) => [wholeText(input, tokenizer.config)],
};

test.each(["models/link", "models/request", "models/csic2010", "lib/host/reference/format-1-link"])(
  "%s gives its stored outputs",
  async (folder) => {
    const model = await loadModel(folder);
    const { reads, version } = model.card;
    const rows = [];
    for (const input of reads === "link" ? LINKS : REQUESTS) {
      const site = reads === "link" ? standingOf(readTarget(input), model.established).site.kind : undefined;
      for (const text of TEXTS[reads](input, model)) {
        const [outputs] = await model.score([text]);
        rows.push({ text, site, outputs: [...outputs].map((value) => Number(value.toFixed(4))) });
      }
    }
    await model.close();

    const path = `${import.meta.dirname}/reference/${folder.split("/").at(-1)}.json`;
    if (process.env.RENEW_REFERENCE === folder) writeFileSync(path, JSON.stringify({ version, rows }));
    const stored = JSON.parse(readFileSync(path, "utf8"));
    const closeTo = (row) => ({ ...row, outputs: row.outputs.map((value) => expect.closeTo(value, 2)) });
    expect({ version, rows }).toEqual({ ...stored, rows: stored.rows.map(closeTo) });
  },
);
