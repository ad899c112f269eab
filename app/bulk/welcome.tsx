import { FileSpreadsheet, Files, Logs, Mail, Text, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

const INPUTS: [LucideIcon, string, string][] = [
  [Text, "Tickets and lists", "Finds the links in prose, defanged ones too."],
  [FileSpreadsheet, "Spreadsheets", "Finds the column of URLs, and where each hyperlink leads."],
  [Mail, "E-mails", "Reads attached messages, and tells when a link’s text names another site."],
  [Logs, "Access logs", "Sums up the attacks by client and by kind."],
];

export function Welcome(): ReactNode {
  return (
    <div className="card overflow-hidden">
      <div className="flex flex-col items-center px-6 py-10 text-center sm:py-16">
        <span className="rounded-2xl bg-accent-tint p-3.5 text-accent">
          <Files className="size-8" strokeWidth={1.75} />
        </span>
        <h2 className="mt-5 text-xl font-semibold tracking-tight">Paste some text, or drop a file</h2>
        <p className="mt-2 max-w-md text-sm leading-6 text-muted">
          Each URL in it gets a verdict, and says where it came from. A row that cannot be read is listed with its line
          number.
        </p>
      </div>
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
