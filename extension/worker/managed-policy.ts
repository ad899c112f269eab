import { buildPolicy, idleEntriesOf } from "@/lib/core/policy/build-policy";
import type { Policy } from "@/lib/core/policy/policy";
import { policySchema } from "@/lib/core/policy/schema";

const LISTS = ["brands", "allow", "block"] as const;

type Stored = Record<string, unknown>;

export interface ManagedPolicy {
  policy: Policy;
  mayGoOn: boolean;
  /** The size of each list. Absent where no administrator has set anything. */
  counts?: Record<(typeof LISTS)[number], number>;
  /** What was left out or has no effect, a sentence each. */
  faults: string[];
}

/** Nobody watches a browser start, as they do a server. So a bad entry is left out and named, and the rest holds. */
export function readManagedPolicy(stored: Stored): ManagedPolicy {
  const { mayGoOn = true, ...lists } = stored;
  const faults = Object.keys(lists)
    .filter((key) => !LISTS.some((name) => name === key))
    .map((key) => `${key} is left out: the extension has no such setting.`);
  if (typeof mayGoOn !== "boolean") faults.push("mayGoOn is neither true nor false, and is taken as false.");

  function soundEntriesOf(name: (typeof LISTS)[number]): unknown[] {
    return [lists[name] ?? []].flat().filter((entry) => {
      const { error } = policySchema.shape[name].safeParse([entry]);
      if (error) faults.push(`${JSON.stringify(entry)} is left out of ${name}. ${error.issues[0].message}.`);
      return !error;
    });
  }
  const written = policySchema.parse(Object.fromEntries(LISTS.map((name) => [name, soundEntriesOf(name)])));
  const counts = { brands: written.brands.length, allow: written.allow.length, block: written.block.length };
  return {
    policy: buildPolicy(written),
    mayGoOn: mayGoOn === true,
    counts: Object.keys(stored).length > 0 ? counts : undefined,
    faults: [...faults, ...idleEntriesOf(written).map((clause) => `In this policy, ${clause}.`)],
  };
}

/** Chromium holds managed storage back for seconds after it starts, which is when a link in a mail is opened. */
const PATIENCE_MS = 100;
export const POLICY_COPY = "policyCopy";

let current: Promise<ManagedPolicy> | undefined;

/** The policy in force. While the browser is slow to give it, that is a copy of the last one. */
export function managedPolicy(): Promise<ManagedPolicy> {
  return (current ??= new Promise((resolve) => {
    const impatience = setTimeout(() => resolve(readCopy().then(readManagedPolicy)), PATIENCE_MS);
    void refreshManagedPolicy().then((policy) => (clearTimeout(impatience), resolve(policy)));
  }));
}

export async function refreshManagedPolicy(): Promise<ManagedPolicy> {
  // Firefox rejects where no policy is set.
  const stored = await chrome.storage.managed.get().catch(() => ({}));
  current = Promise.resolve(readManagedPolicy(stored));
  void keepCopy(stored);
  return current;
}

async function keepCopy(stored: Stored): Promise<void> {
  const isNew = JSON.stringify(stored) !== JSON.stringify(await readCopy());
  if (isNew) await chrome.storage.local.set({ [POLICY_COPY]: stored });
}

async function readCopy(): Promise<Stored> {
  return (await chrome.storage.local.get<Record<string, Stored>>(POLICY_COPY))[POLICY_COPY] ?? {};
}
