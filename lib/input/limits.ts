export const MAX_URL_BYTES = 32 * 1024;
export const MAX_BODY_BYTES = 256 * 1024;
/** Mail that is forwarded through several gateways gathers three or four. */
export const MAX_WRAPPERS = 10;
