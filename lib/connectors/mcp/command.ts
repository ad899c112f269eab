import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { EXIT } from "../../cli/exit-status";
import { print } from "../../cli/print";
import { inMebibytes } from "../../readers/limits";
import { startJudges } from "../judges";
import { createServer, MAX_ARGUMENT_BYTES } from "./tools";

/** Leaves room for JSON's escapes, and for refusing a somewhat larger argument with the connection kept. */
const MAX_REQUEST_BYTES = 2 * MAX_ARGUMENT_BYTES;

/** Serves until standard input ends and every call is answered, or until the client has gone. Gives the exit status. */
export async function mcpCommand(): Promise<number> {
  const calls = new Set<Promise<unknown>>();
  const server = createServer(await startJudges({ willReadMail: false }), (call) => {
    calls.add(call);
    void call.then(() => calls.delete(call));
  });

  async function answerAll(): Promise<void> {
    await once(process.stdin, "end");
    // The SDK begins a call, and writes its result, within a turn.
    await nextTurn();
    await Promise.all(calls);
    await nextTurn();
    await print("");
  }
  await new Promise((resolve, reject) => {
    process.stdout.on("error", resolve);
    answerAll().then(resolve, resolve);
    // The transport closes itself for this reason alone.
    server.server.onclose = () => reject(new Error(`A request may be ${inMebibytes(MAX_REQUEST_BYTES)} at most.`));
    server.connect(new StdioServerTransport(undefined, undefined, { maxBufferSize: MAX_REQUEST_BYTES })).catch(reject);
  });
  return EXIT.clean;
}
