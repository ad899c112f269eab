import type { Classifier } from "../core";
import { using } from "../host/live-models";
import { loadClassifier } from "../host/load-classifier";
import { readClassifierSettings } from "../settings";

export async function withClassifier<T>(work: (classifier: Classifier) => Promise<T>): Promise<T> {
  const classifier = await loadClassifier(readClassifierSettings());
  try {
    return await using(classifier.acquire(), work);
  } finally {
    await classifier.close();
  }
}
