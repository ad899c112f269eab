import { MAX_HEADERS_BYTES, MAX_URL_BYTES } from "../input/target";
import { MAX_DOCUMENT_BYTES } from "../scan/formats/limits";

export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;
export const MAX_JSON_DEPTH = 64;
/** A full batch with a hundred fields of its own on each item. */
export const MAX_JSON_VALUES = 100_000;
export const MAX_BATCH_ITEMS = 1000;
/** Google's own limits, in v4 and in v5. */
export const MAX_THREAT_ENTRIES = 500;
export const MAX_SEARCHED_URLS = 50;
/** The gate gets a URL in one header, beside all of a visitor's own. */
export const MAX_HEADER_BYTES = 2 * MAX_URL_BYTES + MAX_HEADERS_BYTES;
/** Caddy and Traefik pass on up to 1 MiB, and would hand Node's refusal to a visitor who is only being watched. */
export const MAX_WATCHED_HEADER_BYTES = 2 * 1024 * 1024;
/** Shorter than a proxy's own, which may be set to let a visitor through when the gate is silent. */
export const GATE_DEADLINE_MS = 2000;
/** Each holds its file, and a thread that reads it. */
export const MAX_SCANS = 4;
export const MAX_ARRIVING_BYTES = MAX_SCANS * MAX_DOCUMENT_BYTES;
