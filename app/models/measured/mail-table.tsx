import type { ReactNode } from "react";
import type { Mailbox, Share } from "@/lib/measured";
import { count, percent } from "../figures";
import { WideTable } from "../panel";

const GROUPS = [
  { isHonest: false, title: "Bad mail, where a flag is a catch" },
  { isHonest: true, title: "Honest mail, where a flag is a false alarm" },
];

export function MailTable({ mailboxes }: { mailboxes: Mailbox[] }): ReactNode {
  return (
    <WideTable label="Whole e-mails">
      <thead>
        <tr>
          <th scope="col" className="text-left">
            Whole e-mails
          </th>
          {["Messages", "Flagged", "Unknown"].map((heading) => (
            <th key={heading} scope="col" className="text-xs font-medium text-muted">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {GROUPS.map(({ isHonest, title }) => (
        <tbody key={title} className="border-t">
          <tr>
            <th scope="rowgroup" colSpan={4} className="text-left text-xs font-medium text-muted">
              {title}
            </th>
          </tr>
          {mailboxes
            .filter((mailbox) => mailbox.isHonest === isHonest)
            .map((mailbox) => (
              <tr key={mailbox.file}>
                <th scope="row" className="text-left font-normal">
                  {mailbox.name}
                </th>
                <td>{count(mailbox.count)}</td>
                <ShareCell share={mailbox.flagged} of={mailbox.count} className="font-semibold" />
                <ShareCell share={mailbox.unknown} of={mailbox.count} />
              </tr>
            ))}
        </tbody>
      ))}
    </WideTable>
  );
}

function ShareCell({ share, of, className }: { share: Share; of: number; className?: string }): ReactNode {
  return (
    <td className="whitespace-nowrap">
      <span className={className}>{percent(share.count / of)}</span>{" "}
      <span className="text-xs text-muted">({count(share.count)})</span>
    </td>
  );
}
