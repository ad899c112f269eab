import { checkDocumentSize } from "../limits";
import { drawPage } from "./draw-page";
import { type Content, failure, type Opened, type Step } from "./job";
import { actionsIn } from "./pdf-actions";
import { itemsOf, loadPdfium, memoryAt, pdfium, stringOf, written } from "./pdfium";

const FPDF_ERR = { PASSWORD: 4, SECURITY: 5 };
const FPDF_REMOVE_SECURITY = 3;
const PDFACTION_URI = 3;

/** Drawing is by far the slowest, so it comes last, and a PDF that runs out of time has given its other links. */
export async function openPdf(content: Buffer): Promise<Opened> {
  await loadPdfium();
  const { malloc, free } = pdfium.pdfium.wasmExports;
  const { length } = content;
  const bytes = malloc(length);
  content.copy(memoryAt(bytes, length));
  const document = pdfium.FPDF_LoadMemDocument(bytes, length, "");
  if (!document) {
    const why = Object.values(FPDF_ERR).includes(pdfium.FPDF_GetLastError())
      ? failure("encrypted-file", "This PDF has a password, so it was not read.")
      : failure("unreadable-file", "The file could not be read (the PDF is damaged).");
    return { steps: [{ run: () => [why, ...actionsIn(memoryAt(bytes, length))] }], close: () => free(bytes) };
  }

  const isCut = !pdfium.FPDF_DocumentHasValidCrossReferenceTable(document) && !content.includes("%%EOF", -1024);
  const eachPage = (read: (page: number) => ReturnType<Step["run"]>): Step[] =>
    Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, index) => ({
      page: index + 1,
      async *run() {
        const page = pdfium.FPDF_LoadPage(document, index);
        if (!page) throw new Error("the page is damaged");
        try {
          yield* read(page);
        } finally {
          pdfium.FPDF_ClosePage(page);
        }
      },
    }));
  return {
    steps: [
      { run: () => actionsIn(plainCopyOf(document)) },
      { run: () => attachmentsOf(document) },
      ...(isCut ? [{ run: () => [failure("unreadable-file", "The PDF is cut short.")] }] : []),
      ...eachPage((page) => wordsOf(document, page)),
      ...eachPage(drawPage),
    ],
    close() {
      pdfium.FPDF_CloseDocument(document);
      free(bytes);
    },
  };
}

/** Saved again, a PDF has every object decrypted, out of its packed stream, and spelled in one way. */
function plainCopyOf(document: number): Buffer {
  const writer = pdfium.PDFiumExt_OpenFileWriter();
  try {
    if (!pdfium.FPDF_SaveAsCopy(document, writer, FPDF_REMOVE_SECURITY)) throw new Error("its actions are damaged");
    const length = pdfium.PDFiumExt_GetFileWriterSize(writer);
    return written(length, (pointer) => pdfium.PDFiumExt_GetFileWriterData(writer, pointer, length));
  } finally {
    pdfium.PDFiumExt_CloseFileWriter(writer);
  }
}

function* attachmentsOf(document: number): Generator<Content> {
  const count = pdfium.FPDFDoc_GetAttachmentCount(document);
  for (const file of itemsOf(count, (index) => pdfium.FPDFDoc_GetAttachment(document, index))) yield fileOf(file);
}

function fileOf(attachment: number): Content {
  const name = stringOf((...buffer) => pdfium.FPDFAttachment_GetName(attachment, ...buffer), "utf16le");
  let isThere = false;
  const length = written(4, (size) => (isThere = pdfium.FPDFAttachment_GetFile(attachment, 0, 0, size))).readUInt32LE();
  if (!isThere) return failure("unreadable-file", "A file that is attached to the PDF is missing or damaged.");
  checkDocumentSize(length);
  const content = written(length, (pointer) =>
    written(4, (size) => pdfium.FPDFAttachment_GetFile(attachment, pointer, length, size)),
  );
  return { file: { name, content } };
}

function* wordsOf(document: number, page: number): Generator<Content> {
  for (const annotation of itemsOf(pdfium.FPDFPage_GetAnnotCount(page), (at) => pdfium.FPDFPage_GetAnnot(page, at))) {
    const action = pdfium.FPDFLink_GetAction(pdfium.FPDFAnnot_GetLink(annotation));
    if (pdfium.FPDFAction_GetType(action) === PDFACTION_URI) {
      yield { target: stringOf((...buffer) => pdfium.FPDFAction_GetURIPath(document, action, ...buffer), "utf8") };
    }
    yield { text: stringOf((...to) => pdfium.FPDFAnnot_GetStringValue(annotation, "Contents", ...to), "utf16le") };
    const attachment = pdfium.FPDFAnnot_GetFileAttachment(annotation);
    if (attachment) yield fileOf(attachment);
    pdfium.FPDFPage_CloseAnnot(annotation);
  }

  const characters = pdfium.FPDFText_LoadPage(page);
  const count = pdfium.FPDFText_CountChars(characters);
  const text = written(2 * count + 2, (pointer) => pdfium.FPDFText_GetText(characters, 0, count, pointer));
  pdfium.FPDFText_ClosePage(characters);
  // A hyphen that ends a line comes as a mark of its own, without the break.
  yield { text: text.toString("utf16le").replaceAll("\ufffe", "-\n").replace(/\r|\0/g, "") };
}
