import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { mainReasonOf } from "@/app/components/result/plain-words";
import { UserText } from "@/app/components/result/user-text";
import { Banner, Controller } from "@/app/components/result/verdict-banner";
import { VERDICT_STYLES } from "@/app/components/result/verdict-style";
import { hasReason } from "@/lib/core/verdict/finding";
import type { Tab } from "../worker/tab-memory";
import { type Answer, ask, asTab } from "./ask";
import { goBack } from "./go-back";
import { AllowedName, Findings, Logo } from "./parts";

const ADVICE =
  "Go back. If a download has started, delete the file unopened. If you entered a password there, change it now.";

export async function warningPage(): Promise<ReactNode> {
  const tab = asTab(await chrome.tabs.getCurrent());
  const [between, visit] = await Promise.all([ask("noteShown", tab.id), ask("stoppedVisit", tab)]).catch(() => []);
  return (
    <main className="mx-auto max-w-2xl space-y-5 px-4 py-[min(12vh,6rem)]">
      <h1>
        <Logo />
      </h1>
      <Warning visit={visit} tab={tab} onBack={() => goBack(tab.id, between)} />
    </main>
  );
}

function Warning({ visit, tab, onBack }: { visit: Answer<"stoppedVisit">; tab: Tab; onBack: () => void }): ReactNode {
  const back = (
    <button type="button" autoFocus onClick={onBack} className="button-primary">
      <ArrowLeft className="size-4" />
      Go back
    </button>
  );
  const goOn = async (): Promise<void> =>
    (await ask("goOn", visit!.url, tab)) ? location.replace(visit!.url) : location.reload();

  if (!visit || visit.action === "none") {
    const why = visit ? "A second check did not find it malicious." : "Its address is no longer kept.";
    return (
      <>
        <div className="card overflow-hidden">
          <Banner style={VERDICT_STYLES.unknown} title="A page was stopped here" lines={[["Since then", why]]} />
        </div>
        {back}
        {visit && (
          <button type="button" onClick={goOn} className="button ml-3 py-2.25">
            Go on
          </button>
        )}
      </>
    );
  }

  const { outcome: result, action, allowance } = visit;
  const isBlocked = hasReason(result, "policy-block");
  return (
    <>
      <article className="card divide-y overflow-hidden">
        <div role="alert">
          <Banner
            style={VERDICT_STYLES.malicious}
            title={isBlocked ? "This address is blocked" : "This address looks dangerous"}
            lines={[
              ["Whose it is", result.site && <Controller result={result} />],
              ["Why", <UserText key="why" text={mainReasonOf(result)} />],
              ["What to do", isBlocked ? "Go back. If you need this site, ask your administrator." : ADVICE],
            ]}
          />
        </div>
        <Findings result={result} />
      </article>
      {back}
      {action === "refuse" ? (
        !isBlocked && <p className="text-sm text-muted">Your administrator does not let you go on past a warning.</p>
      ) : (
        // Two presses in two places, so that no page can turn a double click of its own into consent.
        <details className="space-y-3 text-sm text-muted">
          <summary className="w-fit hover:text-ink">I know this site</summary>
          <p>
            Only the address was judged, and that can be wrong. If you go on, <AllowedName {...allowance} /> gets no
            warning {tab.incognito ? "in this private tab" : "again, until you undo that from the toolbar"}.
          </p>
          <button type="button" onClick={goOn} className="button">
            Go on anyway
          </button>
        </details>
      )}
    </>
  );
}
