import { type ReactNode, Suspense, use, useState } from "react";
import { Failed } from "@/app/components/check/failed";
import type { Allowance } from "../worker/allowed-sites";
import type { Tab } from "../worker/tab-memory";
import { type Answer, ask, asTab } from "./ask";
import { AllowedName, Logo, ResultCard } from "./parts";
import { type Checked, checkPaste, PasteAnswer, PasteForm } from "./paste";

/** The toolbar's popup, and the window that a link's menu opens. */
export async function popupPage(): Promise<ReactNode> {
  if (location.hash === "#link") {
    const link = await ask("takePickedLink");
    return <Popup first={link ? checkPaste(link) : undefined} />;
  }
  const tab = asTab((await chrome.tabs.query({ active: true, currentWindow: true }))[0]);
  return <Popup page={<ThisPage tab={tab} visit={ask("currentVisit", tab).catch(() => undefined)} />} />;
}

function Popup({ first, page }: { first?: Checked; page?: ReactNode }): ReactNode {
  const [checked, setChecked] = useState(first);
  return (
    // A toolbar's popup is as wide as what it holds.
    <main className={`mx-auto space-y-3 p-3 ${page ? "w-112" : "max-w-2xl"}`}>
      <div className="flex items-center justify-between">
        <h1>
          <Logo />
        </h1>
        <button type="button" onClick={() => chrome.runtime.openOptionsPage()} className="link text-sm">
          Allowed sites
        </button>
      </div>
      <PasteForm first={first?.text} onCheck={(text) => setChecked(text.trim() ? checkPaste(text) : undefined)} />
      <div aria-live="polite" className="space-y-2">
        <Suspense key={checked?.text} fallback={<p className="text-sm text-muted">Checking…</p>}>
          {checked ? <PasteAnswer answer={checked.answer} /> : page}
        </Suspense>
      </div>
    </main>
  );
}

function ThisPage({ tab, visit: asked }: { tab: Tab; visit: Promise<Answer<"currentVisit">> }): ReactNode {
  const visit = use(asked);
  if (!visit) return <p className="text-sm text-muted">This tab shows no web page to check.</p>;
  return (
    <>
      <p className="section-title">This page</p>
      {visit.action === "allowed" && <Allowed allowance={visit.allowance} tab={tab} />}
      {"error" in visit.outcome ? (
        <Failed message={visit.outcome.error.message} />
      ) : (
        <ResultCard result={visit.outcome} />
      )}
    </>
  );
}

function Allowed({ allowance, tab }: { allowance: Allowance; tab: Tab }): ReactNode {
  const [isUndone, setUndone] = useState(false);
  return (
    <div className="notice items-center justify-between p-3">
      <p>
        {isUndone ? "You will be warned again of" : "You chose to go on to"} <AllowedName {...allowance} />.
      </p>
      {!isUndone && (
        <button
          type="button"
          onClick={() => ask("disallow", allowance, tab).then(() => setUndone(true))}
          className="button"
        >
          Undo
        </button>
      )}
    </div>
  );
}
