import type { Answers } from "../worker/answers";
import type { Tab } from "../worker/tab-memory";

export type Answer<Name extends keyof Answers> = Awaited<ReturnType<Answers[Name]>>;

/** The pages only show. The worker holds the model, and decides. */
export async function ask<Name extends keyof Answers>(
  name: Name,
  ...values: Parameters<Answers[Name]>
): Promise<Answer<Name>> {
  const { value, fault } = await chrome.runtime.sendMessage([name, ...values]);
  if (fault) throw new Error(fault);
  return value;
}

export function asTab(tab?: chrome.tabs.Tab): Tab {
  return { id: tab!.id!, incognito: tab!.incognito };
}
