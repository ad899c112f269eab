import { join } from "node:path";
import { print } from "../../cli/print";
import { createLinkClassifier } from "../../core";
import { readDetector } from "../../host/live-models";
import { nodeRuntime } from "../../host/onnx/runtime";
import { SHIPPED_MODELS } from "../../package-root";
import { readSquidSettings } from "../../settings";
import { linesAsTheyCome } from "./lines";
import { answerTo, readQuestion } from "./protocol";

/** Answers until Squid closes standard input. Standard error is Squid's cache.log, so no URL goes there. */
export async function squidCommand(): Promise<void> {
  const { linkModel = join(SHIPPED_MODELS, "link"), policy: path, device, blockFrom } = readSquidSettings();
  const [policy, bundle] = await Promise.all([
    path ? import("../../host/policy/watch-policy").then(({ watchPolicy }) => watchPolicy(path)) : undefined,
    readDetector("link", "link", linkModel, async () => {}),
  ]);
  const { classify, close } = await createLinkClassifier(bundle, nodeRuntime(device), () => policy?.current);
  try {
    for await (const lines of linesAsTheyCome(process.stdin.setEncoding("utf8"))) {
      const questions = lines.map(readQuestion);
      const outcomes = await classify(questions.map(({ url }) => ({ url })));
      await print(questions.map((question, index) => answerTo(question, outcomes[index], blockFrom)).join(""));
    }
  } catch (error) {
    // Squid has gone, and nobody waits for the answers.
    if (!["EPIPE", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code!)) throw error;
  } finally {
    policy?.close();
    await close();
  }
}
