import type { ReactNode } from "react";
import type { Unread } from "@/lib/readers/entry";
import { placeOf } from "@/lib/scan/row";
import { UserText } from "./user-text";

const LISTED = 5;

/** Names each part that was not judged, and says why. */
export function UnreadList({ unread }: { unread: Unread[] }): ReactNode {
  return (
    <ul aria-label="Not read" className="space-y-1.5 text-sm wrap-anywhere">
      {unread.slice(0, LISTED).map(({ source, input, error }, index) => (
        <li key={index}>
          <strong className="font-semibold">
            <UserText text={input ?? placeOf(source)} />:
          </strong>{" "}
          <UserText text={error.message} />
        </li>
      ))}
      {unread.length > LISTED && <li>And {(unread.length - LISTED).toLocaleString("en")} more.</li>}
    </ul>
  );
}
