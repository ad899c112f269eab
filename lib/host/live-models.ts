import { join } from "node:path";
import type { Bundles } from "../core";
import type { Bundle } from "../core/engine/bundle";
import type { Card } from "../core/engine/card";
import { SHIPPED_MODELS } from "../package-root";
import { readBundle, readMessageBundle } from "./bundle-files";
import { type BeforeReading, watchFiles } from "./watch-files";

export const MODEL_NAMES = ["link", "request", "message"] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export interface ModelFolders {
  /** A bundle's folder. The shipped model where absent. */
  linkModel?: string;
  requestModel?: string;
  messageModel?: string;
}

/** One set of models, held for the length of a call, so that no call is answered by half of each. */
export interface Lease<Opened> {
  opened: Opened;
  release(): void;
}

export interface LiveModels<Opened> {
  readonly current: Opened;
  /** Why a folder's newest contents are not served. */
  readonly faults: Partial<Record<ModelName, string>>;
  acquire(): Lease<Opened>;
  close(): Promise<void>;
}

export interface ReloadHooks {
  warn(warning: string): void;
  onReload?(name: ModelName): void;
}

const READERS: { [Name in ModelName]: (folder: string, beforeReading: BeforeReading) => Promise<Bundles[Name]> } = {
  link: (...source) => readDetector("link", "link", ...source),
  request: (...source) => readDetector("request", "parts", ...source),
  message: readMessageBundle,
};

export async function readDetector(
  name: ModelName,
  reads: Card["reads"],
  ...source: [string, BeforeReading]
): Promise<Bundle> {
  const bundle = await readBundle(...source);
  if (bundle.card.reads === reads || bundle.card.reads === "whole") return bundle;
  throw new Error(`${join(source[0], "card.json")} describes no ${name} model: its recipe is "${bundle.card.recipe}".`);
}

/**
 * Opens the bundles, or rejects, and opens them anew whenever one is replaced. The set before is closed once its last
 * call has ended. A broken bundle leaves its predecessor serving, and does not hold up the others.
 */
export async function watchModels<Opened extends { close(): Promise<void> }>(
  folders: ModelFolders,
  open: (bundles: Bundles) => Promise<Opened>,
  { warn, onReload }: ReloadHooks,
): Promise<LiveModels<Opened>> {
  const bundles = {} as Bundles;
  const faults: LiveModels<Opened>["faults"] = {};
  const stops: (() => void)[] = [];
  let serving: { opened: Opened; users: number };
  let isClosed = false;
  /** Changes are taken one after another, and none before the first opening. */
  let turn: Promise<void>;

  async function leave(set: typeof serving): Promise<void> {
    if (--set.users === 0) await set.opened.close();
  }

  async function replace<Name extends ModelName>(name: Name, bundle: Bundles[Name]): Promise<void> {
    if (isClosed) return;
    const opened = await open({ ...bundles, [name]: bundle });
    const previous = serving;
    [serving, bundles[name]] = [{ opened, users: 1 }, bundle];
    delete faults[name];
    onReload?.(name);
    await leave(previous);
  }

  async function watch<Name extends ModelName>(name: Name): Promise<void> {
    const folder = folders[`${name}Model`] ?? join(SHIPPED_MODELS, name);
    const [first, stop] = await watchFiles<Bundles[Name]>((beforeReading) => READERS[name](folder, beforeReading), {
      onChange: (bundle) => (turn = turn.catch(() => {}).then(() => replace(name, bundle))),
      onFault({ message }) {
        faults[name] = message.replaceAll(join(folder, "/"), "");
        warn(`${message}\nThe previous ${name} model stays in use.`);
      },
    });
    bundles[name] = first;
    if (isClosed) stop();
    stops.push(stop);
  }

  function stopWatching(): void {
    isClosed = true;
    for (const stop of stops) stop();
  }

  turn = Promise.all(MODEL_NAMES.map(watch))
    .then(async () => void (serving = { opened: await open({ ...bundles }), users: 1 }))
    .catch((error) => (stopWatching(), Promise.reject(error)));
  await turn;

  return {
    get current() {
      return serving.opened;
    },
    faults,
    acquire() {
      const set = serving;
      set.users++;
      return { opened: set.opened, release: () => void leave(set) };
    },
    async close() {
      if (isClosed) return;
      stopWatching();
      await turn.catch(() => {});
      await leave(serving);
    },
  };
}

/** Runs `work` on one set of models. */
export async function using<Opened, T>(
  { opened, release }: Lease<Opened>,
  work: (opened: Opened) => Promise<T>,
): Promise<T> {
  try {
    return await work(opened);
  } finally {
    release();
  }
}
