import type { ReactNode } from "react";
import type { Submission } from "@/lib/input/target";
import type { Result } from "@/lib/verdict/result";
import { CorrectionBar } from "../corrections/correction-bar";
import { AttackDetails } from "./attack-details";
import { DetectorScores } from "./detector-scores";
import { ExplainedUrl } from "./explained-url";
import { ReasonList } from "./reason-list";
import { Section } from "./section";
import { UrlAnatomy } from "./url-anatomy";
import { VerdictBanner } from "./verdict-banner";
import { ATTACK_NAMES } from "./verdict-style";

interface Props {
  result: Result;
  /** The method and body that were judged. Without them the result cannot be corrected. */
  request?: Omit<Submission, "url">;
}

export function ResultView({ result, request }: Props): ReactNode {
  const { url, reasons, detectors, explanation } = result;
  return (
    <article className="card @container divide-y overflow-hidden">
      <VerdictBanner result={result} />
      <Section title="What was judged">
        <ExplainedUrl url={url} spans={explanation?.spans ?? []} />
      </Section>
      {explanation?.attack && (
        <Section title="Where the attack is">
          <AttackDetails name={ATTACK_NAMES[detectors.request?.kind ?? "other"]} site={explanation.attack} />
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
          <DetectorScores detectors={detectors} />
        </Section>
      </div>
      {request && <CorrectionBar key={url} result={result} request={request} />}
    </article>
  );
}
