import type { ReactNode } from "react";
import type { Result } from "@/lib/core/verdict/result";
import { styleOf } from "../result/verdict-style";
import { ResultRow } from "./result-row";

export const LISTED_LINKS = 50;

interface Props {
  /** The worst first. */
  links: Result[];
  opened: number;
  onOpen: (index: number) => void;
}

export function LinkList({ links, opened, onOpen }: Props): ReactNode {
  return (
    <ol aria-label="Links, the worst first" className="max-h-72 divide-y overflow-y-auto">
      {links.slice(0, LISTED_LINKS).map((result, index) => (
        <ResultRow
          key={index}
          style={styleOf(result)}
          text={result.url}
          result={result}
          isCurrent={index === opened}
          onOpen={() => onOpen(index)}
        />
      ))}
    </ol>
  );
}
