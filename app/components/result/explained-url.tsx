import type { ReactNode } from "react";
import { cutAtRanges } from "@/app/text/cut-at-ranges";
import type { Span } from "@/lib/core/verdict/result";
import { Excerpt } from "./boxes";
import { UserText } from "./user-text";

// The underlines differ too, for readers who cannot tell the colours apart.
const RAISED = { line: "border-b-2 border-malicious", fill: "bg-malicious-tint text-malicious" };
const LOWERED = { line: "border-b-2 border-dotted border-benign", fill: "bg-benign-tint text-benign" };

export function ExplainedUrl({ url, spans }: { url: string; spans: Span[] }): ReactNode {
  return (
    <>
      <Excerpt label="Judged URL">
        {cutAtRanges(url, spans).map(({ text, range }, index) =>
          range ? (
            <mark key={index} title={describe(range)} className={styleOf(range.weight, spans[0].weight)}>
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
          <span className={`px-1 ${styleOf(1, 1)}`}>raised the score</span>
          <span className={`px-1 ${styleOf(-1, 1)}`}>lowered the score</span>
        </p>
      )}
    </>
  );
}

/** Only spans with at least half the strongest one's weight are filled in, so that the eye goes to them first. */
function styleOf(weight: number, strongest: number): string {
  const { line, fill } = weight > 0 ? RAISED : LOWERED;
  return `${line} ${Math.abs(weight) >= Math.abs(strongest) / 2 ? fill : "bg-transparent text-ink"}`;
}

function describe({ detector, weight }: Span): string {
  return `${weight > 0 ? "Raised" : "Lowered"} the ${detector} score by ${Math.abs(weight).toFixed(1)} in log-odds`;
}
