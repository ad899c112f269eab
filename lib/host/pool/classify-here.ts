import { type Bundles, type Classifier, createClassifier } from "../../core";
import type { Submission } from "../../core/input/target";
import { Policy } from "../../core/policy/policy";
import { type Device, nodeRuntime } from "../onnx/runtime";
import { freeSharedMemory } from "./free-memory";
import type { Whole } from "./whole";

export interface Slice {
  submissions: Submission[];
  explain: boolean;
  /** Which set of models is to judge them. Each that is opened has the next number. */
  generation: number;
}

/** A small message or paste, to be read and judged in one place. */
export type WholeJob = Whole & Pick<Slice, "explain" | "generation">;

export type Command = { open: number; bundles: Bundles } | { close: number } | { policy: Policy };
/** The answer to `open`. */
export type Opening = Pick<Classifier, "device"> | { fault: string };

/** The models of one thread. */
export class ModelsHere {
  private readonly classifiers = new Map<number, Promise<Classifier>>();
  private policy?: Policy;

  constructor(private readonly device?: Device) {}

  of({ generation }: Pick<Slice, "generation">): Promise<Classifier> {
    return this.classifiers.get(generation)!;
  }

  /** In JSON, and for a slice a line for each outcome. As text, results cross threads at a third of the cost. */
  async answer(question: Slice | Command): Promise<string> {
    if (!("submissions" in question)) return JSON.stringify(await this.obey(question));
    const outcomes = await (await this.of(question)).classify(question.submissions, question);
    return outcomes.map((outcome) => JSON.stringify(outcome)).join("\n");
  }

  private async open(bundles: Bundles): Promise<Classifier> {
    const classifier = await createClassifier(bundles, nodeRuntime(this.device), () => this.policy);
    // A first run is many times slower than the rest, and no caller should pay for it.
    await classifier.classify([{ url: "https://sign-in.warm-up.top/a/b?c=d+e" }], { explain: true });
    return classifier;
  }

  private async obey(command: Command): Promise<Opening | null> {
    if ("open" in command) {
      const opening = this.open(command.bundles);
      this.classifiers.set(command.open, opening);
      return opening.then(
        ({ device }) => ({ device }),
        ({ message }: Error) => ({ fault: message }),
      );
    }
    if ("policy" in command) this.policy = Policy.from(command.policy);
    else {
      await (await this.classifiers.get(command.close)?.catch(() => undefined))?.close();
      this.classifiers.delete(command.close);
    }
    freeSharedMemory();
    return null;
  }
}
