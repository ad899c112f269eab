import { type ReactNode, useEffect, useState } from "react";
import { UserText } from "@/app/components/result/user-text";
import { counted } from "@/lib/scan/wording";
import { type Answer, ask } from "./ask";
import { AllowedName, Logo } from "./parts";

type Settings = [allowed: Answer<"listAllowed">, policy: Answer<"describePolicy">];

const askSettings = (): Promise<Settings> => Promise.all([ask("listAllowed"), ask("describePolicy")]);

export async function optionsPage(): Promise<ReactNode> {
  return <Options first={await askSettings()} />;
}

function Options({ first }: { first: Settings }): ReactNode {
  const [[allowed, policy], setSettings] = useState(first);
  useEffect(() => {
    const refresh = (): void => void askSettings().then(setSettings);
    chrome.storage.local.onChanged.addListener(refresh);
    return () => chrome.storage.local.onChanged.removeListener(refresh);
  }, []);
  return (
    <main className="mx-auto max-w-2xl space-y-5 px-4 py-10">
      <h1>
        <Logo />
      </h1>
      <AllowedSites allowed={allowed} />
      <PolicySummary {...policy} />
    </main>
  );
}

function AllowedSites({ allowed }: { allowed: Answer<"listAllowed"> }): ReactNode {
  return (
    <section className="card space-y-3 p-4 text-sm sm:p-6">
      <h2 className="text-lg font-semibold tracking-tight">Sites that you allowed</h2>
      <p role="status" className="text-muted">
        {allowed.length > 0
          ? `You went on past the warning for ${counted(allowed.length, "site")}. Undo one to be warned of it again.`
          : "None. A site is listed here when you go on past its warning."}
      </p>
      <ul className="divide-y empty:hidden">
        {allowed.map((allowance, index) => (
          <li key={index} className="flex items-center justify-between gap-4 py-2">
            <AllowedName {...allowance} />
            <button
              type="button"
              aria-label={`Undo ${allowance.site}`}
              onClick={() => ask("disallow", allowance)}
              className="button"
            >
              Undo
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function PolicySummary({ counts, mayGoOn, faults }: Answer<"describePolicy">): ReactNode {
  return (
    <section className="card space-y-3 p-4 text-sm sm:p-6">
      <h2 className="text-lg font-semibold tracking-tight">Your administrator’s policy</h2>
      <p className="text-muted">
        {counts
          ? `It has ${counted(counts.brands, "brand")}, allows ${counted(counts.allow, "site")} and blocks ${counted(counts.block, "site")}.`
          : "None is set."}
        {!mayGoOn && " Nobody may go on past a warning, so what you allowed before has no effect."}
      </p>
      {faults.length > 0 && (
        <ul aria-label="Faults" className="notice flex-col wrap-anywhere">
          {faults.map((fault, index) => (
            <li key={index}>
              <UserText text={fault} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
