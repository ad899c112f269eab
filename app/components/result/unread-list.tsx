import type { ReactNode } from "react";
import type { UnreadPart } from "@/lib/core/verdict/reply";
import { UserText } from "./user-text";

const LISTED = 5;

/** Names each part that was not judged, and says why. */
export function UnreadList({ unread }: { unread: UnreadPart[] }): ReactNode {
  return (
    <ul aria-label="Not read" className="space-y-1.5 text-sm wrap-anywhere">
      {unread.slice(0, LISTED).map(({ part, input, message }, index) => (
        <li key={index}>
          <strong className="font-semibold">
            <UserText text={input ?? (part || "The rest")} />:
          </strong>{" "}
          <UserText text={message} />
        </li>
      ))}
      {unread.length > LISTED && <li>And {(unread.length - LISTED).toLocaleString("en")} more.</li>}
    </ul>
  );
}
