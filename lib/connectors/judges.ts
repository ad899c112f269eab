import { buildCheckout } from "../cli/build-checkout";
import type { Classify } from "../core/verdict/classify-urls";
import type { TextResult } from "../core/verdict/paste/judge-paste";
import type { MessageResult } from "../core/verdict/reply";
import { using } from "../host/live-models";
import { loadClassifier } from "../host/load-classifier";
import { Readers } from "../host/pool/readers";
import { judgeWhole, type Whole } from "../host/pool/whole";
import { readClassifierSettings } from "../settings";

export interface Judges {
  classify: Classify;
  /** Both reject where the content cannot be judged. */
  judgeMessage(content: Uint8Array, signal?: AbortSignal): Promise<MessageResult>;
  judgeText(content: Uint8Array, signal?: AbortSignal): Promise<TextResult>;
}

/**
 * The classifier for a command that is left running. It reads as the server does, in threads and capped processes, so
 * that no mail can hang it or use up its memory. They last until the process exits.
 */
export async function startJudges({ willReadMail }: { willReadMail: boolean }): Promise<Judges> {
  const settings = readClassifierSettings();
  async function startReaders(): Promise<Readers> {
    // Threads run the built programs, which must be of the same sources.
    if (import.meta.url.endsWith(".ts")) await buildCheckout("--programs");
    return new Readers();
  }
  let readers = willReadMail ? startReaders() : undefined;
  const [classifier] = await Promise.all([loadClassifier(settings), readers]);

  const judge =
    (kind: Whole["kind"]) =>
    async (content: Uint8Array, signal = new AbortController().signal) => {
      const read = await (
        await (readers ??= startReaders())
      ).readWhole({ kind, content }, { signal, hold: async () => {} });
      return using(classifier.acquire(), (detectors) => judgeWhole({ kind, content }, read, detectors));
    };
  return {
    classify: classifier.classify,
    judgeMessage: judge("message"),
    judgeText: judge("paste") as Judges["judgeText"],
  };
}
