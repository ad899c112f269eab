import { InputError } from "../../core/input/target";
import { classifyMessage } from "../../scan/classify-message";
import { MAX_DOCUMENT_BYTES, MAX_MESSAGE_SECONDS } from "../../readers/limits";
import type { Endpoint } from "../endpoint";
import { ApiError } from "../errors";
import { MEMORY_PER_BYTE } from "../limits";
import { EXAMPLE_URL, jsonReply } from "../openapi";
import { readBody } from "../read-body";
import { record } from "../record";
import { messageReplySchema } from "../schemas/replies";

const MESSAGE = `From: service@account-verify.example\nSubject: Your account is on hold\n\nSign in at ${EXAMPLE_URL}\n`;

export const classifyWholeMessage: Endpoint = {
  path: "/api/classify/message",
  method: "POST",
  access: "client",
  openApi: {
    operationId: "classifyMessage",
    summary: "Judge a whole e-mail",
    description: "The body is one raw message, in RFC 822 or as Outlook's .msg.",
    request: { body: { required: true, content: { "message/rfc822": { schema: {}, example: MESSAGE } } } },
    responses: { 200: jsonReply("Its verdict, and each link's.", messageReplySchema) },
  },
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
      record(service, call, result.links);
      return Response.json(result);
    } catch (error) {
      throw error instanceof InputError ? new ApiError(400, error.code, error.message) : error;
    }
  },
};
