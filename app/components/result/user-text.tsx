import type { ReactNode } from "react";
import { revealHidden } from "@/app/text/reveal-hidden";

/** Text that came from a user, with its invisible characters spelled out and the rest kept in written order. */
export function UserText({ text }: { text: string }): ReactNode {
  return (
    <bdo dir="ltr">
      {revealHidden(text).map((piece, index) =>
        piece.hidden ? (
          <span
            key={index}
            title="An invisible character"
            className="mx-px rounded border border-dashed border-suspicious bg-suspicious-tint px-0.5 font-mono text-[0.75em] whitespace-nowrap text-suspicious"
          >
            {piece.text}
          </span>
        ) : (
          piece.text
        ),
      )}
    </bdo>
  );
}

/** The same for headers and bodies, whose line breaks are meant. */
export function UserLines({ text }: { text: string }): ReactNode {
  return text.split(/\r?\n/).map((line, index) => (
    <span key={index} className="block text-[0.8125rem] leading-6">
      <UserText text={line} />
    </span>
  ));
}
