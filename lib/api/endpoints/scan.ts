import { unescape } from "node:querystring";
import type { UploadReader } from "../../pool/read-upload";
import type { Entry } from "../../scan/formats/entry";
import { MAX_DOCUMENT_BYTES } from "../../scan/formats/limits";
import type { Batch } from "../../scan/row";
import { scan } from "../../scan/scan";
import { toApiError, unavailable } from "../errors";
import { bearerKey, rateLimit } from "../guards";
import { MAX_SCANS } from "../limits";
import { readBody } from "../read-body";
import { record } from "../record";
import type { Endpoint } from "../route";
import type { Service } from "../service";

/** A line of the reply. Only a reply that ends with `done` is complete. */
export type ScanEvent = (Batch & { bytesRead: number }) | { done: true };

// Compression, or a proxy's buffer, would hold the rows back.
const HEADERS = {
  "Content-Type": "application/jsonl",
  "Cache-Control": "no-store, no-transform",
  "X-Accel-Buffering": "no",
};

/** Takes a file as the body, and answers in JSON Lines as fast as the client reads. A client that leaves ends the scan. */
export const scanUpload: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerKey],
  async handle(request, service) {
    // Browsers read no reply before their upload ends, so reading it along with the scan would deadlock.
    const content = await readBody(request, MAX_DOCUMENT_BYTES, service.arriving);
    // Headers, not the query, which a proxy would log.
    const [name = "upload", column, fields] = ["File-Name", "Url-Column", "Log-Fields"].map((header) =>
      headerText(request, header),
    );
    request.signal.throwIfAborted();
    service.pool.assertRoom();
    if (!service.scans.tryTake(1)) throw unavailable("overloaded", `${MAX_SCANS} files are being scanned already.`);

    const reader = service.readUpload({ name, column, fields, content });
    void reader.ended.then(() => service.scans.giveBack(1));
    request.signal.addEventListener("abort", reader.stop);
    return new Response(jsonLines(eventsOf(reader, request, service)), { headers: HEADERS });
  },
};

async function* eventsOf(reader: UploadReader, request: Request, service: Service): AsyncGenerator<ScanEvent> {
  const { signal } = request;
  let bytesRead = 0;
  async function* stretches(): AsyncGenerator<Entry[]> {
    for (let stretch = await reader.next(); stretch; stretch = await reader.next()) {
      bytesRead = stretch.bytesRead;
      yield stretch.entries;
    }
  }
  try {
    for await (const batch of scan(stretches(), (all) => service.pool.classify(all, { signal, isAdmitted: true }))) {
      record(service, "scan", batch.rows);
      yield { ...batch, bytesRead };
    }
    yield { done: true };
  } catch (error) {
    // The status has gone out, so the fault is logged, and the missing last line tells the client.
    toApiError(error as Error, request, service);
  } finally {
    await reader.stop();
  }
}

function jsonLines(events: AsyncGenerator<ScanEvent>): ReadableStream {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await events.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(`${JSON.stringify(value)}\n`));
    },
    cancel: async () => void (await events.return(undefined)),
  });
}

function headerText({ headers }: Request, name: string): string | undefined {
  return unescape(headers.get(name) ?? "") || undefined;
}
