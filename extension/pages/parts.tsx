import type { ReactNode } from "react";
import { Section } from "@/app/components/result/boxes";
import { ExplainedUrl } from "@/app/components/result/explained-url";
import { ReasonList } from "@/app/components/result/reason-list";
import { UserText } from "@/app/components/result/user-text";
import { VerdictBanner } from "@/app/components/result/verdict-banner";
import type { Result } from "@/lib/core";
import type { Allowance } from "../worker/allowed-sites";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-sm font-semibold tracking-tight">
      <img src="icon-48.png" alt="" width={24} height={24} />
      Threat Sentinel
    </span>
  );
}

export function AllowedName({ site, carriedBy }: Allowance): ReactNode {
  return (
    <span className="wrap-anywhere">
      <strong className="font-mono font-semibold" translate="no">
        <UserText text={site} />
      </strong>
      {carriedBy && ` inside a link of ${carriedBy}`}
    </span>
  );
}

/** Folded, since the banner has said what most people need. */
export function Findings({ result, children }: { result: Result; children?: ReactNode }): ReactNode {
  return (
    <details className="divide-y">
      <summary className="px-4 py-3 text-sm text-muted -outline-offset-2 hover:text-ink sm:px-6">Details</summary>
      <Section title="What was judged">
        <ExplainedUrl url={result.url} spans={[]} />
      </Section>
      {result.reasons.length > 0 && (
        <Section title="Findings">
          <ReasonList reasons={result.reasons} />
        </Section>
      )}
      {children}
    </details>
  );
}

export function ResultCard({ result }: { result: Result }): ReactNode {
  return (
    <article className="card divide-y overflow-hidden">
      <VerdictBanner result={result} />
      <Findings result={result} />
    </article>
  );
}
