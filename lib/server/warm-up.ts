import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "../host/pool/pool";
import { compilingEagerly } from "../host/pool/tune-v8";
import { sampleLink, sampleMail, sampleRequest } from "./warm-up-samples";

const ROUNDS = 70;
/** After a real call, for this long. */
const PAUSE_MS = 250;

/**
 * V8 compiles only code that has run often, and each thread its own, so a server that has just started is slow for its
 * first thousands of calls. This makes those calls while nobody else does. It logs and counts none.
 */
export async function warmUp(pool: Pool, msSinceLastCall: () => number): Promise<void> {
  let number = 0;
  const several = <Made>(count: number, make: (number: number) => Made): Made[] =>
    Array.from({ length: count }, () => make(++number));
  const link = (each: number): Promise<unknown> => pool.classifyToJson([sampleLink(each)]);
  const request = (each: number): Promise<unknown> => pool.classify([sampleRequest(each)], { explain: true });
  const batch = (): Promise<unknown> => pool.classifyToJson(several(30, sampleLink));
  const mail = (each: number): Promise<unknown> => pool.judgeWhole({ kind: "message", content: sampleMail(each) });
  for (let round = 0; round < ROUNDS; round++) {
    while (msSinceLastCall() < PAUSE_MS) await sleep(PAUSE_MS, undefined, { ref: false });
    await compilingEagerly(async () => {
      // Alone they are judged on this thread, and in a crowd by a worker.
      for (const call of [link, request]) {
        for (let count = 0; count < 6; count++) await call(++number);
        await Promise.all(several(24, call));
      }
      await Promise.all(several(2, batch));
      await Promise.all(several(6, mail));
    });
  }
}
