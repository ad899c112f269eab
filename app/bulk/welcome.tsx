import { FileSpreadsheet, Files, Logs, Mail, Text, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Invitation } from "../components/shell/invitation";

const INPUTS: [LucideIcon, string, string][] = [
  [Text, "Tickets and lists", "Finds the links in prose, defanged ones too."],
  [FileSpreadsheet, "Spreadsheets", "Finds the column of URLs, and where each hyperlink leads."],
  [Mail, "E-mails", "Reads attached messages, and tells when a link’s text names another site."],
  [Logs, "Access logs", "Sums up the attacks by client and by kind."],
];

export function Welcome(): ReactNode {
  return (
    <div className="card overflow-hidden">
      <Invitation icon={Files} title="Paste some text, or drop a file">
        Each URL in it gets a verdict, and says where it came from. A row that cannot be read is listed with its line
        number.
      </Invitation>
      <dl className="grid gap-px border-t bg-line sm:grid-cols-2 xl:grid-cols-4">
        {INPUTS.map(([Icon, name, description]) => (
          <div key={name} className="space-y-1.5 bg-surface px-5 py-4">
            <dt className="flex items-center gap-2 text-sm font-medium">
              <Icon className="size-4 text-muted" />
              {name}
            </dt>
            <dd className="text-xs leading-5 text-muted">{description}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
