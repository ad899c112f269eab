import { MAX_HEADERS_BYTES, MAX_URL_BYTES } from "../core/input/target";

const MIB = 1024 * 1024;

export const MAX_REQUEST_BYTES = 8 * MIB;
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
export const MAX_WATCHED_HEADER_BYTES = 2 * MIB;
/** Shorter than a proxy's own, which may be set to let a visitor through when the gate is silent. */
export const GATE_DEADLINE_MS = 2000;
/** Each has a thread that reads its file. */
export const MAX_SCANS = 4;

/** A body up to this size needs no share of the memory, so that large ones cannot crowd out single calls. */
export const FREE_BYTES = 64 * 1024;
/** What all bodies may take together, and the part of that which large ones leave to small ones. */
export const MEMORY_BUDGET = { capacity: 600 * MIB, reserve: 64 * MIB };
/** The bytes of memory that each byte of a body takes at its peak. Plain text is read as a stream. */
export const MEMORY_PER_BYTE = { json: 16, document: 8, text: 2 };
