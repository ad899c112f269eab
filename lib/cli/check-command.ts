import { InvalidArgumentError } from "commander";
import type { RequestHeaders, Submission } from "../core/input/target";
import { formatProbability, isFlagged } from "../core/verdict/verdict";
import { defang, defangSchemes, printable } from "../scan/inert-text";
import type { Result } from "../core/verdict/result";
import { EXIT } from "./exit-status";
import { jsonLine } from "./formats";
import { print } from "./print";
import { withClassifier } from "./with-classifier";

export interface CheckOptions extends Pick<Submission, "method" | "body"> {
  header?: RequestHeaders;
  json?: boolean;
  explain?: boolean;
}

/** Adds one `Name: value`. A repeated name is joined as a server would join it. */
export function addHeader(line: string, headers: RequestHeaders = {}): RequestHeaders {
  const [, written, value] = /^([^\s:]+):(.*)$/s.exec(line) ?? [];
  if (!written) throw new InvalidArgumentError('Write it as "Name: value".');
  const name = written.toLowerCase();
  const earlier = Object.hasOwn(headers, name) ? headers[name] + (name === "cookie" ? "; " : ", ") : "";
  return { ...headers, [name]: earlier + value.trim() };
}

/** Judges one URL, and returns the exit status. */
export async function checkCommand(
  url: string,
  { json, explain, method, body, header }: CheckOptions,
): Promise<number> {
  const [result] = await withClassifier((classifier) =>
    classifier.classify([{ url, method, body, headers: header }], { explain: true }),
  );
  if (json) await print(jsonLine(result));
  else if ("error" in result) throw new Error(result.error.message);
  else await print(describe(result, explain));
  if ("error" in result) return EXIT.error;
  return isFlagged(result.verdict) ? EXIT.flagged : EXIT.clean;
}

function describe(
  { url, site, verdict, probability, detectors: { link, request }, reasons, explanation }: Result,
  isExplained = false,
): string {
  const fields = [
    [
      "Verdict",
      `${verdict} ${formatProbability(probability)}${verdict === "benign" ? " (no threat was found in the text)" : ""}`,
    ],
    ["URL", defang(url)],
    ["Site", site && `${site.name.replaceAll(".", "[.]")} (${site.hides ?? site.kind})`],
    ["Link", link && formatProbability(link.probability)],
    ["Request", request && `${formatProbability(request.probability)} ${request.kind ?? ""}`.trimEnd()],
    ...explanation!.attacks.map(({ location, parameter, decoded }) => [
      "Attack",
      `${[location, parameter].filter(Boolean).join(" ")}: ${decoded}`,
    ]),
    ...reasons.map(({ message }) => ["Reason", message]),
    ...(isExplained ? explanation!.spans : []).map(({ start, end, detector, weight }) => [
      weight > 0 ? "Raised" : "Lowered",
      `the ${detector} score by ${Math.abs(weight).toFixed(1)}: ${url.slice(start, end).replaceAll(".", "[.]")}`,
    ]),
  ];
  return fields
    .map(([name, value]) => (value ? `${name!.padEnd(9)}${printable(defangSchemes(value))}\n` : ""))
    .join("");
}
