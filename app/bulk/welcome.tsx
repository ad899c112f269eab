import { FileSpreadsheet, Files, Logs, Mail, Text, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Invitation } from "../components/shell/invitation";

const INPUTS: [LucideIcon, string, string][] = [
  [Text, "Tickets and lists", "Finds the links in prose, defanged ones too."],
  [FileSpreadsheet, "Spreadsheets", "Reads each column of URLs, and where each hyperlink leads."],
  [Mail, "E-mails", "Judges each message whole, with its attachments and QR codes."],
  [Logs, "Logs", "Sums up attacks by client, and visits by host."],
];

export function Welcome(): ReactNode {
  return (
    <div className="card overflow-hidden">
      <Invitation icon={Files} title="Paste some text, or drop a file">
        Each URL in it gets a verdict, and says where it came from. Whatever cannot be read is listed too.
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
