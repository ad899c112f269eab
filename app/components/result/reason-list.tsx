import { CornerDownRight, Info } from "lucide-react";
import type { ReactNode } from "react";
import { cutAtRanges } from "@/app/text/cut-at-ranges";
import { codePoint } from "@/app/text/reveal-hidden";
import type { Finding } from "@/lib/core/verdict/finding";
import { Excerpt } from "./boxes";
import { UserText } from "./user-text";

export function ReasonList({ reasons }: { reasons: Finding[] }): ReactNode {
  return (
    <ul className="space-y-3">
      {reasons.map(({ message, chain, shown, marks = [] }, index) => (
        <li key={index} className="flex gap-2.5">
          <Info className="mt-0.5 size-4 shrink-0 text-muted" />
          <div className="min-w-0 flex-1 space-y-2">
            <p className="text-sm wrap-anywhere">
              <UserText text={message} />
            </p>
            {chain && <UnwrapChain chain={chain} />}
            {shown && <MarkedHost shown={shown} marks={marks} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

function UnwrapChain({ chain }: { chain: string[] }): ReactNode {
  return (
    <Excerpt label="Unwrap chain">
      {chain.map((step, index) => (
        <span key={index} className="flex gap-2 text-xs leading-6 text-muted last:font-semibold last:text-ink">
          {index > 0 && <CornerDownRight className="mt-1 size-3.5 shrink-0" />}
          <UserText text={step} />
        </span>
      ))}
    </Excerpt>
  );
}

function MarkedHost({ shown, marks }: { shown: string; marks: [number, number][] }): ReactNode {
  const ranges = marks.map(([start, end]) => ({ start, end }));
  const segments = cutAtRanges(shown, ranges);
  // A homoglyph looks right even when marked: only its code point tells it apart.
  const foreign = new Set(segments.flatMap(({ text, range }) => (range && text.match(/\P{ASCII}/gu)) ?? []));
  return (
    <Excerpt label="Lookalike host">
      {segments.map(({ text, range }, index) =>
        range ? (
          <mark
            key={index}
            className="mx-px rounded border border-malicious bg-malicious-tint px-0.5 font-semibold text-malicious"
          >
            <UserText text={text} />
          </mark>
        ) : (
          <UserText key={index} text={text} />
        ),
      )}
      {foreign.size > 0 && (
        <span className="block text-xs leading-6 break-normal text-muted">
          <UserText text={Array.from(foreign, (letter) => `${letter} is ${codePoint(letter)}`).join(", ")} />
        </span>
      )}
    </Excerpt>
  );
}
