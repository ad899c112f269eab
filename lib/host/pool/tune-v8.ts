import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // On a large machine, V8 would let each thread's garbage reach four times what is alive before it collects.
  "--heap-growing-percent=50",
  // Each worker compiles the pipeline for itself. With less inlining that takes half the time, and runs as fast.
  "--max-inlined-bytecode-size-cumulative=200",
  // Every core has a worker already, so helper threads would only wait for each other.
  "--no-parallel-scavenge",
  // A turn's objects outlive one collection, so V8 would take them for lasting, and fill the old heap with them.
  "--no-allocation-site-pretenuring",
];

/** These hold for the whole process, so they are for the server and the command line, and never for the library. */
export function tuneV8(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}

/** The bytecode that a function runs between two looks at whether to optimise it. Later versions count otherwise. */
const BUDGET = process.versions.v8.startsWith("11.") ? { eager: 4000, usual: 67_584 } : undefined;

/** Meanwhile, code is optimised after far fewer calls. */
export async function compilingEagerly(work: () => Promise<void>): Promise<void> {
  if (BUDGET) setFlagsFromString(`--interrupt-budget=${BUDGET.eager}`);
  try {
    await work();
  } finally {
    if (BUDGET) setFlagsFromString(`--interrupt-budget=${BUDGET.usual}`);
  }
}
