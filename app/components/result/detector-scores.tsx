import type { ReactNode } from "react";
import { hasReason } from "@/lib/core/verdict/finding";
import type { Result } from "@/lib/core/verdict/result";
import { formatProbability, MALICIOUS, SUSPICIOUS } from "@/lib/core/verdict/verdict";
import { ATTACK_NAMES, VERDICT_STYLES } from "./verdict-style";

export function DetectorScores({ result }: { result: Result }): ReactNode {
  const { link, request } = result.detectors;
  const isHidden = result.verdict === "unknown";
  return (
    <div className="space-y-4">
      <Score
        name="Link"
        probability={isHidden ? undefined : link?.probability}
        counts={hasReason(result, "link-model")}
        note={!link ? "There is no host to judge" : isHidden ? "It cannot see what lies behind" : "Phishing or malware"}
      />
      <Score
        name="Request"
        probability={isHidden ? undefined : request?.probability}
        counts={hasReason(result, "request-model")}
        note={isHidden ? "No attack in the link itself" : requestNote(request)}
      />
    </div>
  );
}

function requestNote(request: Result["detectors"]["request"]): string {
  if (!request) return "There is no path, query, header or body to judge";
  return request.kind ? ATTACK_NAMES[request.kind] : "An attack on the site";
}

interface ScoreProps {
  name: string;
  probability?: number;
  /** Whether a high score counted toward the verdict. The findings say why one did not. */
  counts: boolean;
  note: string;
}

function Score({ name, probability, counts, note }: ScoreProps): ReactNode {
  const isSetAside = !counts && probability !== undefined && probability >= SUSPICIOUS;
  return (
    <div role="group" aria-label={`${name} detector`} className="space-y-1.5">
      <p className="flex items-baseline gap-2 text-sm">
        <span className="font-medium">{name}</span>
        <span className="text-xs text-muted">{isSetAside ? "Set aside: the findings say why" : note}</span>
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
            className={`fill-current ${isSetAside ? "text-line-strong" : colour(probability)}`}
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
