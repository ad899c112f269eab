import { maskPasswords } from "../../core/input/passwords";
import { InputError } from "../../core/input/target";
import type { MessageResult } from "../../core/verdict/reply";
import type { Failure } from "../../core/verdict/result";
import { formatProbability, worstFirst } from "../../core/verdict/verdict";
import type { Judges } from "../judges";
import { quote, QUOTED, quoteReason, quoteUrl } from "../quote";
import type { Download } from "./download";
import type { Mark } from "./marks";

export interface Place {
  folder: string;
  uidValidity: number;
}

/** `source` is of the message in the folder. The rest is of the one that decided, which may be attached to it. */
export type Report = (MessageResult | Failure) & {
  source: Place & { uid: number; messageId?: string; from?: string; subject?: string };
};

export const markOf = (report: Report): Mark => ("error" in report ? "error" : report.verdict);

/** Rejects only where the connection failed. A message that cannot be judged gets an error in its report. */
export async function reportOn({ uid, envelope, content }: Download, place: Place, judges: Judges): Promise<Report> {
  const { messageId, from, subject } = envelope ?? {};
  const source = { ...place, uid, messageId, from: from?.[0]?.address, subject: subject && maskPasswords(subject) };
  const failure = ({ code = "internal-error", message }: InputError): Failure => ({ error: { code, message } });
  const outcome = await content().then(
    (bytes) => judges.judgeMessage(bytes).catch(failure),
    (error) => (error instanceof InputError ? failure(error) : Promise.reject(error)),
  );
  return { ...outcome, source };
}

export function reportLine(report: Report): string {
  const result = "error" in report ? undefined : report;
  const { from, subject } = result ?? report.source;
  const [worst] = worstFirst(result?.links ?? []);
  const fields = [
    markOf(report).padEnd(10),
    result ? formatProbability(result.probability) : "    ",
    `uid ${report.source.uid}`,
    from ? quote(from) : "(no sender)",
    JSON.stringify(quote(subject ?? "", QUOTED.url)),
    result?.forwardedBy && `reported by ${quote(result.forwardedBy)}`,
    worst && worst.verdict !== "benign" && quoteUrl(worst.url),
    ("error" in report ? [report.error] : report.reasons).map(quoteReason).join(" "),
  ];
  return `${fields.filter(Boolean).join("  ")}\n`;
}
