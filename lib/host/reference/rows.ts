// What the reference tests ask a bundle, in Node.js and in a browser.
import type { Model } from "../../core/engine/model";
import { linkTexts } from "../../core/features/link/texts";
import { requestParts } from "../../core/features/request/parts";
import { wholeText } from "../../core/features/whole/text";
import { readTarget } from "../../core/input/read-target";
import type { Link, Submission } from "../../core/input/target";
import { reputationOf } from "../../core/sites/site";

const OLDER = [1, 2].map((format) => `lib/host/reference/format-${format}-link`);
export const FOLDERS = ["models/link", "models/request", "models/csic2010", ...OLDER];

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

function textsOf(input: Submission, { card: { reads }, tokenizer: { config }, established }: Model): string[] {
  if (reads === "whole") return [wholeText(input, config)];
  const target = readTarget(input);
  return reads === "link"
    ? linkTexts(reputationOf(target as Link, established), config)
    : requestParts(target, config).flatMap((part) => part.texts);
}

export async function referenceRows(model: Model): Promise<{ text: string; site?: string; outputs: number[] }[]> {
  const isLink = model.card.reads === "link";
  const rows = [];
  for (const input of isLink ? LINKS : REQUESTS) {
    const site = isLink ? reputationOf(readTarget(input) as Link, model.established).site.kind : undefined;
    for (const text of textsOf(input, model)) {
      const [outputs] = await model.score([text]);
      rows.push({ text, site, outputs: [...outputs].map((value) => Number(value.toFixed(4))) });
    }
  }
  return rows;
}
