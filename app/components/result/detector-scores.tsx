import type { ReactNode } from "react";
import { formatProbability, MALICIOUS, type Result, SUSPICIOUS } from "@/lib/verdict/result";
import { ATTACK_NAMES, VERDICT_STYLES } from "./verdict-style";

export function DetectorScores({ detectors: { link, request } }: Pick<Result, "detectors">): ReactNode {
  return (
    <div className="space-y-4">
      <Score
        name="Link"
        probability={link?.probability}
        note={link ? "Phishing or malware" : "There is no host to judge"}
      />
      <Score name="Request" probability={request?.probability} note={requestNote(request)} />
    </div>
  );
}

function requestNote(request: Result["detectors"]["request"]): string {
  if (!request) return "There is no path, query or body to judge";
  return request.kind ? ATTACK_NAMES[request.kind] : "An attack on the site";
}

function Score({ name, probability, note }: { name: string; probability?: number; note: string }): ReactNode {
  return (
    <div role="group" aria-label={`${name} detector`} className="space-y-1.5">
      <p className="flex items-baseline gap-2 text-sm">
        <span className="font-medium">{name}</span>
        <span className="text-xs text-muted">{note}</span>
        <span className="ml-auto font-semibold tabular-nums">
          {probability === undefined ? (
            <span className="font-normal text-muted">n/a</span>
          ) : (
            formatProbability(probability)
          )}
        </span>
      </p>
      <svg aria-hidden className="h-2 w-full rounded-full bg-line">
        {probability !== undefined && (
          <rect
            width={percent(Math.max(probability, 0.01))}
            height="100%"
            className={`fill-current ${colour(probability)}`}
          />
        )}
        {[SUSPICIOUS, MALICIOUS].map((threshold) => (
          <rect key={threshold} x={percent(threshold)} width={2} height="100%" className="fill-surface" />
        ))}
      </svg>
    </div>
  );
}

function percent(share: number): string {
  return `${share * 100}%`;
}

function colour(probability: number): string {
  if (probability >= MALICIOUS) return VERDICT_STYLES.malicious.text;
  return VERDICT_STYLES[probability >= SUSPICIOUS ? "suspicious" : "benign"].text;
}
