import type { Failure, Result, Verdict } from "@/lib/core";

/** The signs differ too, for those who cannot tell the colours apart. */
const MARKS: Partial<Record<Verdict | "failed", { text: string; color: string; ink: string; says: string }>> = {
  malicious: { text: "!!", color: "#b4201c", ink: "#ffffff", says: "this address is malicious" },
  suspicious: { text: "!", color: "#f5c451", ink: "#111827", says: "this address is suspicious" },
  failed: { text: "?", color: "#4b4f9c", ink: "#ffffff", says: "this address could not be checked" },
};

export async function markToolbar(tabId: number, outcome: Result | Failure): Promise<void> {
  const mark = MARKS["error" in outcome ? "failed" : outcome.verdict];
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text: mark?.text ?? "" }),
    chrome.action.setTitle({ tabId, title: mark ? `Threat Sentinel: ${mark.says}` : "Threat Sentinel" }),
    mark && chrome.action.setBadgeBackgroundColor({ tabId, color: mark.color }),
    mark && chrome.action.setBadgeTextColor({ tabId, color: mark.ink }),
  ]);
}
