import type { ReactNode } from "react";
import { formatProbability, type Result } from "@/lib/verdict/result";
import { VERDICT_STYLES } from "./verdict-style";

export function VerdictBanner({ result }: { result: Result }): ReactNode {
  const { label, advice, Icon, text, tint } = VERDICT_STYLES[result.verdict];
  return (
    <div
      className={`grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-0.5 p-4 sm:gap-x-4 sm:px-6 sm:py-5 ${tint}`}
    >
      <Icon className={`size-8 sm:row-span-2 sm:size-11 ${text}`} strokeWidth={1.75} />
      <h2 className={`text-xl font-semibold tracking-tight sm:text-2xl ${text}`}>{label}</h2>
      <p className="text-right sm:row-span-2">
        <span className={`block text-2xl font-semibold tabular-nums sm:text-3xl ${text}`}>
          {formatProbability(result.probability)}
        </span>{" "}
        <span className="block text-xs text-muted">threat probability</span>
      </p>
      <p className="text-sm max-sm:col-span-3 max-sm:mt-2">{advice}</p>
    </div>
  );
}
