import { unescape } from "node:querystring";
import * as z from "zod";
import type { Batch } from "../../scan/batch";
import type { Upload } from "../../host/pool/reading";
import type { Entry } from "../../readers/entry";
import { findFormat, SNIFFED_BYTES } from "../../readers/format";
import { MAX_DOCUMENT_BYTES } from "../../readers/limits";
import { scan } from "../../scan/scan";
import type { Call } from "../call";
import type { Endpoint } from "../endpoint";
import { toApiError } from "../errors";
import { MEMORY_PER_BYTE } from "../limits";
import { EXAMPLE_URL, textReply } from "../openapi";
import { callerOf, readBody } from "../read-body";
import { record } from "../record";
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
  path: "/api/scan",
  method: "POST",
  access: "client",
  openApi: {
    operationId: "scan",
    summary: "Judge every URL in a file",
    description: "The body is text, a table, a log, mail, a document, a picture or an archive.",
    request: {
      headers: z.object({
        "File-Name": z.string().optional().describe("Percent-encoded."),
        "Url-Column": z.string().optional().describe("A table's column, by name or number. Percent-encoded."),
        "Log-Fields": z.string().optional().describe("What a log's fields mean: url=7,client=1. Percent-encoded."),
      }),
      body: { required: true, content: { "application/octet-stream": { schema: {}, example: EXAMPLE_URL } } },
    },
    responses: {
      200: textReply(
        'JSON Lines of { "rows", "passed", "messages", "bytesRead" }, and last { "done": true }.',
        "application/jsonl",
      ),
    },
  },
  async handle(request, service, call) {
    // Headers, not the query, which a proxy would log.
    const [name = "upload", column, fields] = ["File-Name", "Url-Column", "Log-Fields"].map((header) =>
      headerText(request, header),
    );
    const memoryFor = (size: number, start: Buffer): number =>
      size * MEMORY_PER_BYTE[findFormat(start.subarray(0, SNIFFED_BYTES), { name }) === "text" ? "text" : "document"];
    // Browsers read no reply before their upload ends, so reading it along with the scan would deadlock.
    const content = await readBody(request, service, call, { maxBytes: MAX_DOCUMENT_BYTES, memoryFor });
    service.pool.assertRoom();
    await service.scans.hold(call, 1);
    const events = eventsOf({ name, column, fields, content }, request, service, call);
    call.onEnd(() => void events.return(undefined));
    return new Response(jsonLines(events), { headers: HEADERS });
  },
};

async function* eventsOf(upload: Upload, request: Request, service: Service, call: Call): AsyncGenerator<ScanEvent> {
  const { opened, release } = service.pool.acquire({ caller: call.client, signal: request.signal, isAdmitted: true });
  let bytesRead = 0;
  async function* chunks(): AsyncGenerator<Entry[]> {
    for await (const chunk of service.readers.readUpload(upload, callerOf(request, service, call))) {
      bytesRead = chunk.bytesRead;
      yield chunk.entries;
    }
  }
  try {
    for await (const batch of scan(chunks(), opened, service.settings.workers)) {
      record(service, call, batch.rows);
      yield { ...batch, bytesRead };
    }
    yield { done: true };
  } catch (error) {
    // The status has gone out, so the fault is logged, and the missing last line tells the client.
    toApiError(error as Error, request, service);
  } finally {
    release();
  }
}

function jsonLines(events: AsyncGenerator<ScanEvent>): ReadableStream {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await events.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(`${JSON.stringify(value)}\n`));
    },
  });
}

function headerText({ headers }: Request, name: string): string | undefined {
  return unescape(headers.get(name) ?? "") || undefined;
}
