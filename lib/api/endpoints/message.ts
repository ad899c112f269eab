import { InputError } from "../../core/input/target";
import { classifyMessage } from "../../scan/classify-message";
import { MAX_DOCUMENT_BYTES, MAX_MESSAGE_SECONDS } from "../../readers/limits";
import { ApiError } from "../errors";
import { bearerKey, rateLimit } from "../guards";
import { MEMORY_PER_BYTE } from "../limits";
import { readBody } from "../read-body";
import { record } from "../record";
import type { Endpoint } from "../route";

/** Takes one raw e-mail as the body, and judges it as a whole. */
export const classifyWholeMessage: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerKey],
  async handle(request, service, call) {
    const { signal } = request;
    const content = await readBody(request, service, call, {
      maxBytes: MAX_DOCUMENT_BYTES,
      memoryFor: (size) => size * MEMORY_PER_BYTE.document,
    });
    service.pool.assertRoom();
    const entries = await service.readers.readMessage(content, signal);
    if (entries === "too-slow") {
      throw new ApiError(413, "too-slow", `The message could not be read within ${MAX_MESSAGE_SECONDS} seconds.`);
    }
    if (entries === "too-large") {
      throw new ApiError(413, "out-of-memory", "The message unpacks to more than the server has the memory for.");
    }
    try {
      const result = await classifyMessage(entries, (all) =>
        service.pool.classify(all, { caller: call.client, signal, isAdmitted: true }),
      );
      record(service, "message", result.links);
      return Response.json(result);
    } catch (error) {
      throw error instanceof InputError ? new ApiError(400, error.code, error.message) : error;
    }
  },
};
