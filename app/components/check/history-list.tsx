import { PencilLine } from "lucide-react";
import type { ReactNode } from "react";
import type { VerdictStyle } from "../result/verdict-style";
import { overallStyle, soleResult } from "./answer";
import { ResultRow } from "./result-row";
import { clearHistory, reopen, takeUp, useChecks } from "./store";

const NOT_CHECKED: VerdictStyle = { label: "Not checked", Icon: PencilLine, text: "text-muted", tint: "bg-sunken" };

export function HistoryList(): ReactNode {
  const history = useChecks((checks) => checks.history);
  const current = useChecks(({ view }) => view.state === "judged" && view.check);
  const setAside = useChecks((checks) => checks.setAside);
  if (history.length + setAside.length === 0) return null;
  return (
    <section aria-labelledby="history" className="card overflow-hidden">
      <div className="flex items-center justify-between gap-4 py-2.5 pr-3 pl-4 sm:pl-6">
        <h2 id="history" className="section-title">
          Checked in this tab
        </h2>
        <button type="button" onClick={clearHistory} className="button py-1">
          Clear
        </button>
      </div>
      <ol className="divide-y border-t">
        {setAside.map((draft, index) => (
          <ResultRow
            key={`draft ${index}`}
            style={NOT_CHECKED}
            text={draft.text || draft.body || draft.headers || draft.method}
            isCurrent={false}
            onOpen={() => takeUp(draft)}
          />
        ))}
        {history.map((check) => {
          const { links } = check.answer;
          return (
            <ResultRow
              key={check.id}
              style={overallStyle(check.answer)}
              prefix={links.length > 1 ? `${links.length} links:` : links[0]?.judged?.method}
              text={check.fileName ?? links[0]?.url ?? "An e-mail"}
              result={soleResult(check.answer)}
              isCurrent={check === current}
              onOpen={() => reopen(check)}
            />
          );
        })}
      </ol>
    </section>
  );
}
