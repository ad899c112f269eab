import { readSettings } from "../settings";
import { createClassifier, type Classifier } from "../verdict/classifier";

// Next.js bundles the start-up hook and the routes apart, so a module's own variable would load the models again.
const shared = globalThis as { sentinelClassifier?: Promise<Classifier> };

/** The one classifier of this process. */
export function getClassifier(): Promise<Classifier> {
  return (shared.sentinelClassifier ??= createClassifier(readSettings()));
}
