import { MAX_URL_BYTES } from "../input/target";
import { MAX_DOCUMENT_BYTES } from "../scan/formats/limits";

export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;
export const MAX_JSON_DEPTH = 64;
/** A full batch with a hundred fields of its own on each item. */
export const MAX_JSON_VALUES = 100_000;
export const MAX_BATCH_ITEMS = 1000;
/** Google's own limit. */
export const MAX_THREAT_ENTRIES = 500;
/** The gate gets a URL in one header, beside all of a visitor's own. */
export const MAX_HEADER_BYTES = 2 * MAX_URL_BYTES;
/** Each holds its file, and a thread that reads it. */
export const MAX_SCANS = 4;
export const MAX_ARRIVING_BYTES = MAX_SCANS * MAX_DOCUMENT_BYTES;
