import type { Row } from "../tasks/task";

/** The kind of CSIC's anomalous rows, most of which are only odd for its one shop. */
export const ANOMALY = "anomaly";

const REQUEST_START = /^(?=[A-Z]+ \S+ HTTP\/1\.[01]\r?$)/m;

/** Reads a file of CSIC 2010: raw HTTP requests in Latin-1, which only the file's name calls normal or anomalous. */
export function readCsic(bytes: Buffer, source: string): Row[] {
  const anomalous = /anomal|abnormal/i.test(source);
  if (!anomalous && !/normal/i.test(source)) {
    throw new Error(`${source} holds raw HTTP requests, so its name must say "normal" or "anomalous" to label them.`);
  }
  const requests = bytes.toString("latin1").trim().split(REQUEST_START);
  return requests.map((request) => {
    const [method, address] = request.split(" ", 2);
    const url = address.replace(/^https?:\/\/[^/]*/, "") || "/";
    const body = /\n\r?\n([^]*)/.exec(request)?.[1].trim() ?? "";
    return anomalous ? { url, method, body, label: 1, kind: ANOMALY, source } : { url, method, body, label: 0, source };
  });
}
