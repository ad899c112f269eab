// Where the body of a message starts and ends, which the parser does not say.

const BOUNDARY = /^\s*multipart\/.*?boundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/is;

/** What stands before the first part and after the last. */
export function outsideParts(body: string, contentType: string): string {
  if (!/^\s*multipart\//i.test(contentType)) return "";
  const boundary = boundaryOf(contentType);
  if (!boundary) return body;
  const [start, end] = [body.indexOf(boundary), body.lastIndexOf(`${boundary}--`)];
  return start < 0 ? body : body.slice(0, start) + (end < 0 ? "" : body.slice(end + boundary.length));
}

/** Plain text can end anywhere, but parts, base64 and a page each show where they end. */
export function isCutShort(body: string, header: (name: string) => string, html = ""): boolean {
  const boundary = boundaryOf(header("content-type"));
  if (boundary) return !body.includes(`${boundary}--`);
  if (/^\s*base64/i.test(header("content-transfer-encoding")) && !body.endsWith("\n")) {
    return (body.length - body.lastIndexOf("\n") - 1) % 4 !== 0 || isOpenPage(html);
  }
  return isOpenPage(html);
}

function isOpenPage(html: string): boolean {
  return /<body[\s>]/i.test(html) && !/<\/(?:body|html)\s*>/i.test(html);
}

function boundaryOf(contentType: string): string | undefined {
  const [, inQuotes, bare] = BOUNDARY.exec(contentType) ?? [];
  return (inQuotes ?? bare) && `--${inQuotes ?? bare}`;
}
