import { readClassifierSettings } from "../settings";
import { loadClassifier, type Classifier } from "../core/verdict/classifier";

export async function withClassifier<T>(work: (classifier: Classifier) => Promise<T>): Promise<T> {
  const classifier = await loadClassifier(readClassifierSettings());
  try {
    return await work(classifier);
  } finally {
    await classifier.close();
  }
}
