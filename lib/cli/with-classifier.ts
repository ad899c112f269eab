import { readSettings } from "../settings";
import { createClassifier, type Classifier } from "../verdict/classifier";

export async function withClassifier<T>(work: (classifier: Classifier) => Promise<T>): Promise<T> {
  const classifier = await createClassifier(readSettings());
  try {
    return await work(classifier);
  } finally {
    await classifier.close();
  }
}
