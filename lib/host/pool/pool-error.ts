/** Why a call was not judged, through no fault of its own. The same call may well succeed a moment later. */
export class PoolError extends Error {
  override name = "PoolError";

  constructor(readonly code: keyof typeof MESSAGES) {
    super(MESSAGES[code]);
  }
}

const MESSAGES = {
  overloaded: "The server has too much work waiting, and nothing was judged. Try again shortly.",
  "worker-crashed": "A worker stopped during this call, and nothing was judged. Try again.",
};

/** Routes and pool are bundled apart, each with its own copy of the class, so `instanceof` would fail. */
export function isPoolError(error: Error): error is PoolError {
  return error.name === "PoolError";
}
