import { InputError } from "../../input/target";
import { MAX_MESSAGE_SECONDS } from "../../pool/message-reader";
import { classifyMessage } from "../../scan/classify-message";
import { MAX_DOCUMENT_BYTES } from "../../scan/formats/limits";
import { ApiError } from "../errors";
import { bearerKey, rateLimit } from "../guards";
import { readBody } from "../read-body";
import { record } from "../record";
import type { Endpoint } from "../route";

/** Takes one raw e-mail as the body, and judges it as a whole. */
export const classifyWholeMessage: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerKey],
  async handle(request, service) {
    const { signal } = request;
    const content = await readBody(request, MAX_DOCUMENT_BYTES, service.arriving);
    service.pool.assertRoom();
    const entries = await service.readMessage(content, signal);
    if (entries === "too-slow") {
      throw new ApiError(413, "too-slow", `The message could not be read within ${MAX_MESSAGE_SECONDS} seconds.`);
    }
    try {
      const result = await classifyMessage(entries, (all) => service.pool.classify(all, { signal, isAdmitted: true }));
      record(service, "message", result.links);
      return Response.json(result);
    } catch (error) {
      throw error instanceof InputError ? new ApiError(400, error.code, error.message) : error;
    }
  },
};
