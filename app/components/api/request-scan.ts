import { callApi } from "@/app/components/api/api-key";
import type { ScanEvent } from "@/lib/api/endpoints/scan";
import { inMebibytes, MAX_DOCUMENT_BYTES } from "@/lib/readers/limits";
import type { Failure } from "@/lib/core/verdict/result";
import { UnreadFile } from "../dropped-files";
import { inPageWords } from "./page-wording";

type Progress = Exclude<ScanEvent, { done: true }>;

const TOO_LARGE = {
  code: "file-too-large",
  message: `The page takes files of up to ${inMebibytes(MAX_DOCUMENT_BYTES)}. For a larger one, use “sentinel scan”.`,
};
const CUT_OFF = { code: "unreachable", message: "The file could not be sent, or the server stopped before its end." };

/** A file's rows as the server judges them. As in the reader, what stops the file becomes its last row. */
export async function* requestScan(file: File, fields: string, signal: AbortSignal): AsyncGenerator<Progress> {
  const failed = (error: Failure["error"]): Progress => ({
    rows: [{ error, source: { file: file.name } }],
    passed: [],
    messages: [],
    bytesRead: file.size,
  });
  if (file instanceof UnreadFile) return yield failed({ code: "unreadable-file", message: file.why });
  if (file.size > MAX_DOCUMENT_BYTES) return yield failed(TOO_LARGE);
  try {
    const headers = { "File-Name": encodeURIComponent(file.name), "Log-Fields": encodeURIComponent(fields) };
    const reply = await callApi("/api/scan", { method: "POST", headers, body: file, signal });
    if (reply.status === 413)
      return yield failed({ ...TOO_LARGE, message: "The file is larger than the server takes." });
    if (!reply.ok) {
      // A proxy in front of the server may answer with JSON of its own.
      const { error } = await reply.json();
      return yield failed(error.message ? error : CUT_OFF);
    }
    for await (const event of eventsIn(reply.body!)) {
      if ("done" in event) return;
      yield { ...event, rows: event.rows.map((row) => inPageWords(row, file)) };
    }
  } catch {
    if (signal.aborted) return;
  }
  // A file that cannot be read fails the request just as a server that is down does.
  const isReadable = await file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);
  yield failed(isReadable ? CUT_OFF : { code: "unreadable-file", message: new UnreadFile(file.name).why });
}

async function* eventsIn(body: NonNullable<Response["body"]>): AsyncGenerator<ScanEvent> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop()!;
    for (const line of lines) yield JSON.parse(line);
  }
}
