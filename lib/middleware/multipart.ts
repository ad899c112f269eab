// What is taken for a file here is not judged. So these match only what every parser takes for one, and whatever is
// written in a stranger way is judged in full.

const MULTIPART =
  /^multipart\/form-data; ?(?:charset=utf-8; ?)?boundary=("?)([\w'()+./:=?-]{1,70})\1(?:; ?charset=utf-8)?$/i;
const DISPOSITION =
  /^content-disposition: ?form-data; ?name=(?:"[^"\\]*"|[\w.-]+); ?filename=(?:"[^"]*[^"\\/.]"|\w[\w.-]*)(?:; ?filename\*=utf-8''\w[\w.%-]*)?$/i;
const OTHER_HEADER = /^content-(?:type|length|transfer-encoding): ?[ -~]*$/i;

export function boundaryOf(contentType: string): string | undefined {
  return MULTIPART.exec(contentType)?.[2];
}

/** A multipart body without the contents of its files. Their names and headers stay. */
export function withoutFiles(body: Buffer, boundary: string): Buffer {
  const delimiter = `\r\n--${boundary}`;
  const [preamble, ...sections] = `\r\n${body.toString("latin1")}`.split(delimiter);
  const kept = sections.map((section) => {
    const headersEnd = section.indexOf("\r\n\r\n");
    // A lenient parser would start a field at a boundary inside the file.
    const isFile = headersEnd > 0 && namesAFile(section.slice(0, headersEnd)) && !section.includes(`--${boundary}`);
    return isFile ? section.slice(0, headersEnd + 4) : section;
  });
  return Buffer.from([preamble, ...kept].join(delimiter).slice(2), "latin1");
}

function namesAFile(headers: string): boolean {
  const [afterBoundary, ...lines] = headers.split("\r\n");
  const telling = lines.filter((line) => !OTHER_HEADER.test(line));
  return !afterBoundary && telling.length === 1 && !/[\r\n]/.test(telling[0]) && DISPOSITION.test(telling[0]);
}
