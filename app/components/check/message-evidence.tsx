import type { ReactNode } from "react";
import type { Authentication, CheckResult } from "@/lib/core/input/mail/authentication";
import { Section } from "../result/boxes";
import { UserText } from "../result/user-text";
import type { Answer } from "./answer";

const CHECKS = ["spf", "dkim", "dmarc"] as const;
const SAID: Record<CheckResult, [words: string, colour: string]> = {
  pass: ["Passed", "text-ink"],
  unaligned: ["Passed, but for another domain", "text-ink"],
  fail: ["Failed", "font-semibold text-malicious"],
  none: ["Nothing to check", "text-muted"],
};

/** The words that weighed against a message, and what its receiving server said of the sender. */
export function MessageEvidence({ words = [], authentication = {} }: Answer): ReactNode {
  return (
    <div className="grid max-sm:divide-y sm:auto-cols-fr sm:grid-flow-col sm:divide-x">
      {words.length > 0 && (
        <Section title="Words that weighed">
          <ul className="flex flex-wrap gap-1.5" translate="no">
            {words.map((phrase) => (
              <li key={phrase} className="rounded-md bg-sunken px-2 py-0.5 text-sm wrap-anywhere">
                <UserText text={phrase} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Sender checks">
        <SenderChecks {...authentication} />
      </Section>
    </div>
  );
}

function SenderChecks(authentication: Authentication): ReactNode {
  const { policy, dmarc } = authentication;
  if (!CHECKS.some((check) => authentication[check])) {
    return (
      <p className="text-sm text-muted">
        None came with it, so its sender is only a claim. A message that is saved as a file usually has them.
      </p>
    );
  }
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-sm">
      {CHECKS.map((check) => {
        const result = authentication[check];
        const [words, colour] = result ? SAID[result] : ["Not reported", "text-muted"];
        const asksToRefuse = check === "dmarc" && dmarc === "fail" && policy && policy !== "none";
        return (
          <div key={check} className="contents">
            <dt className="text-muted">{check.toUpperCase()}</dt>
            <dd className={colour}>
              {words}
              {asksToRefuse && `, and the domain asks to ${policy} such mail`}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
