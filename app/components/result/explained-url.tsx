import type { ReactNode } from "react";
import { cutAtRanges } from "@/app/text/cut-at-ranges";
import type { Span } from "@/lib/verdict/result";
import { Excerpt } from "./excerpt";
import { UserText } from "./user-text";

// The underlines differ too, for readers who cannot tell the colours apart.
const RAISED = "border-b-2 border-malicious bg-malicious-tint text-malicious";
const LOWERED = "border-b-2 border-dotted border-benign bg-benign-tint text-benign";

export function ExplainedUrl({ url, spans }: { url: string; spans: Span[] }): ReactNode {
  return (
    <>
      <Excerpt label="Judged URL">
        {cutAtRanges(url, spans).map(({ text, range }, index) =>
          range ? (
            <mark key={index} title={describe(range)} className={range.weight > 0 ? RAISED : LOWERED}>
              <UserText text={text} />
            </mark>
          ) : (
            <UserText key={index} text={text} />
          ),
        )}
      </Excerpt>
      {spans.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1 text-xs text-muted">
          Text that
          <span className={`px-1 ${RAISED}`}>raised the score</span>
          <span className={`px-1 ${LOWERED}`}>lowered the score</span>
        </p>
      )}
    </>
  );
}

function describe({ detector, weight }: Span): string {
  return `${weight > 0 ? "Raised" : "Lowered"} the ${detector} score by ${Math.abs(weight).toFixed(1)} in log-odds`;
}
