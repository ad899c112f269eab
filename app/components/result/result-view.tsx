import { type ReactNode, useEffect, useState } from "react";
import type { Source } from "@/lib/core/document";
import type { Submission } from "@/lib/core/input/target";
import type { Result } from "@/lib/core/verdict/result";
import { requestCheck } from "../api/request-check";
import { CorrectionBar } from "../corrections/correction-bar";
import { AttackList } from "./attack-list";
import { Excerpt, Section } from "./boxes";
import { DetectorScores } from "./detector-scores";
import { ExplainedUrl } from "./explained-url";
import { ReasonList } from "./reason-list";
import { UrlAnatomy } from "./url-anatomy";
import { UserLines } from "./user-text";
import { VerdictBanner } from "./verdict-banner";

interface Props {
  result: Result;
  /** All that was judged. Without it the result cannot be corrected. */
  sent?: Submission;
}

export function ResultView({ result, sent }: Props): ReactNode {
  const { url, reasons, explanation } = result;
  const attacks = explanation?.attacks ?? [];
  const headerLines = Object.entries(sent?.headers ?? {}).map((header) => header.join(": "));
  return (
    <article className="card @container divide-y overflow-hidden">
      <VerdictBanner result={result} />
      <Section title={`What was judged${sent?.method ? `: a ${sent.method} request` : ""}`}>
        <ExplainedUrl url={url} spans={explanation?.spans ?? []} />
        <SentPart name="Headers" text={headerLines.join("\n")} />
        <SentPart name="Body" text={sent?.body} />
      </Section>
      {attacks.length > 0 && (
        <Section title={attacks.length > 1 ? "Where the attacks are" : "Where the attack is"}>
          <AttackList attacks={attacks} />
        </Section>
      )}
      {reasons.length > 0 && (
        <Section title="Findings">
          <ReasonList reasons={reasons} />
        </Section>
      )}
      <div className="grid @max-2xl:divide-y @2xl:grid-cols-2 @2xl:divide-x">
        <Section title="The URL taken apart">
          <UrlAnatomy result={result} />
        </Section>
        <Section title="Detectors">
          <DetectorScores result={result} />
        </Section>
      </div>
      {sent && <CorrectionBar result={result} sent={sent} />}
    </article>
  );
}

function SentPart({ name, text }: { name: string; text?: string }): ReactNode {
  if (!text) return null;
  return (
    <div className="space-y-1">
      <h4 className="text-xs text-muted">{name}</h4>
      <Excerpt label={`Judged ${name.toLowerCase()}`}>
        <UserLines text={text} />
      </Excerpt>
    </div>
  );
}

/** A scan does not explain its rows, which would take many times as long, so the one that is opened is asked again. */
export function FoundResult({ row }: { row: Result & { source?: Source; method?: string } }): ReactNode {
  const [again, setAgain] = useState<Result>();
  useEffect(() => {
    void requestCheck(row).then((result) => "error" in result || setAgain(result));
  }, [row]);
  // A row lacks the body, headers and wrappers that were judged with it, so the answer may be about something else.
  const isSame = again?.url === row.url && again.verdict === row.verdict;
  const mayHaveHadBody = Boolean(row.method) && row.method !== "GET" && !row.source?.client;
  return (
    <ResultView
      result={isSame ? { ...row, explanation: again.explanation } : row}
      sent={isSame && !mayHaveHadBody ? { url: row.url, method: row.method } : undefined}
    />
  );
}
