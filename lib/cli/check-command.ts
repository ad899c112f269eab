import type { Submission } from "../input/target";
import { defang, defangSchemes, printable } from "../scan/inert-text";
import { isFlagged } from "../scan/row";
import { formatProbability, type Result } from "../verdict/result";
import { EXIT } from "./exit-status";
import { jsonLine } from "./formats";
import { withClassifier } from "./with-classifier";

export interface CheckOptions extends Omit<Submission, "url"> {
  json?: boolean;
}

/** Judges one URL, and returns the exit status. */
export async function checkCommand(url: string, { json, method, body }: CheckOptions): Promise<number> {
  const [result] = await withClassifier((classifier) =>
    classifier.classify([{ url, method, body }], { explain: true }),
  );
  if (json) process.stdout.write(jsonLine(result));
  else if ("error" in result) throw new Error(result.error.message);
  else process.stdout.write(describe(result));
  if ("error" in result) return EXIT.error;
  return isFlagged(result.verdict) ? EXIT.flagged : EXIT.clean;
}

function describe({ url, verdict, probability, detectors: { link, request }, reasons, explanation }: Result): string {
  const attack = explanation?.attack;
  const fields = [
    [
      "Verdict",
      `${verdict} ${formatProbability(probability)}${verdict === "benign" ? " (no threat was found in the text)" : ""}`,
    ],
    ["URL", defang(url)],
    ["Link", link && formatProbability(link.probability)],
    ["Request", request && `${formatProbability(request.probability)} ${request.kind ?? ""}`.trimEnd()],
    ["Attack", attack && `${[attack.location, attack.parameter].filter(Boolean).join(" ")}: ${attack.decoded}`],
    ...reasons.map(({ message }) => ["Reason", message]),
  ];
  return fields
    .map(([name, value]) => (value ? `${name!.padEnd(9)}${printable(defangSchemes(value))}\n` : ""))
    .join("");
}
