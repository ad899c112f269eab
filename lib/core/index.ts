// The classifier, with no Node.js and no DOM in it. docs/architecture.md leads through it.
import type { Message } from "./document";
import type { Bundle } from "./engine/bundle";
import type { MessageModel } from "./engine/message-bundle";
import { openModel } from "./engine/model";
import type { Network, Runtime } from "./engine/runtime";
import type { Policy } from "./policy/policy";
import { type Classify, type ClassifyOptions, urlClassifier } from "./verdict/classify-urls";
import type { Detectors } from "./verdict/judge-document";
import { judgePaste, type TextResult } from "./verdict/paste/judge-paste";
import { readPaste, type TextReader } from "./verdict/paste/read-paste";
import { classifyMessage, type MessageResult } from "./verdict/reply";
import type { ModelInfo } from "./verdict/result";

export { type BundleFiles, parseBundle } from "./engine/bundle";
export { parseMessageBundle } from "./engine/message-bundle";
export { openModel };
export { InputError, type Submission } from "./input/target";
export type { Finding } from "./verdict/finding";
export type { Failure, Result } from "./verdict/result";
export { compareVerdicts, type Verdict } from "./verdict/verdict";
export type { Message, MessageResult, Network, Runtime, TextResult };

export interface Bundles {
  link: Bundle;
  request: Bundle;
  message: MessageModel;
}

export interface Classifier extends Detectors, Pick<Network, "device" | "close"> {
  models: Record<keyof Bundles, ModelInfo>;
  classify: Classify;
  classifyMessage(message: Message): Promise<MessageResult>;
  /** Judges whatever a person pasted. Rejects with an InputError where that holds nothing to judge. */
  classifyText(text: string, options?: ClassifyOptions & { readText?: TextReader }): Promise<TextResult>;
}

export async function createClassifier(
  bundles: Bundles,
  runtime: Runtime,
  currentPolicy?: () => Policy | undefined,
): Promise<Classifier> {
  const link = await openModel(bundles.link, runtime);
  const request = await openModel(bundles.request, runtime).catch((error) =>
    link.close().then(() => Promise.reject(error)),
  );
  const classifier: Classifier = {
    models: describeModels(bundles),
    device: link.device,
    messageModel: bundles.message,
    get policy() {
      return currentPolicy?.();
    },
    classify: await urlClassifier(link, request, currentPolicy),
    classifyMessage: (message) => classifyMessage(message, classifier),
    classifyText: async (text, options) => judgePaste(await readPaste(text, options?.readText), classifier, options),
    close: async () => void (await Promise.all([link.close(), request.close()])),
  };
  return classifier;
}

/** For where a person is going: an attack on a site is no danger to its sender, so it needs the link bundle alone. */
export async function createLinkClassifier(
  bundle: Bundle,
  runtime: Runtime,
  currentPolicy?: () => Policy | undefined,
): Promise<Pick<Classifier, "classify" | "close">> {
  const link = await openModel(bundle, runtime);
  return { classify: await urlClassifier(link, undefined, currentPolicy), close: link.close };
}

export function describeModels({ link, request, message }: Bundles): Classifier["models"] {
  const describe = ({ name, version, trainedAt, newestThreat }: ModelInfo): ModelInfo => ({
    name,
    version,
    trainedAt,
    ...(newestThreat && { newestThreat }),
  });
  return { link: describe(link.card), request: describe(request.card), message: describe(message.card) };
}
