import * as z from "zod";
import type { Detectors } from "../../core/verdict/judge-document";
import { judgePaste, MAX_EXPLAINED } from "../../core/verdict/paste/judge-paste";
import { classifyMessage, type MessageResult } from "../../core/verdict/reply";
import { using } from "../../host/live-models";
import { MAX_DOCUMENT_BYTES, MAX_PASTE_BYTES } from "../../readers/limits";
import { Call } from "../call";
import type { Endpoint } from "../endpoint";
import { MEMORY_PER_BYTE } from "../limits";
import { EXAMPLE_URL, jsonReply } from "../openapi";
import { callerOf, readBody } from "../read-body";
import { record } from "../record";
import { messageReplySchema, textReplySchema } from "../schemas/replies";
import type { Service } from "../service";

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
    const message = await service.readers.readMessage(
      await bodyOf(request, service, call, MAX_DOCUMENT_BYTES),
      callerOf(request, service, call),
    );
    return replyWith(request, service, call, (detectors) => classifyMessage(message, detectors));
  },
};

export const classifyText: Endpoint = {
  path: "/api/classify/text",
  method: "POST",
  access: "client",
  openApi: {
    operationId: "classifyText",
    summary: "Judge whatever a person pasted",
    description: "The body is text: links, words with links among them, curl commands, a request or an e-mail.",
    request: {
      query: z.object({
        explain: z.enum(["true", "false"]).optional().describe(`Explains the worst ${MAX_EXPLAINED} links.`),
      }),
      body: { required: true, content: { "text/plain": { schema: {}, example: `Sign in at ${EXAMPLE_URL}` } } },
    },
    responses: { 200: jsonReply("Its verdict, and each link's or request's.", textReplySchema) },
  },
  async handle(request, service, call) {
    const explain = new URL(request.url).searchParams.get("explain") === "true";
    const paste = await service.readers.readPaste(
      await bodyOf(request, service, call, MAX_PASTE_BYTES),
      callerOf(request, service, call),
    );
    return replyWith(request, service, call, (detectors) => judgePaste(paste, detectors, { explain }));
  },
};

async function bodyOf(request: Request, service: Service, call: Call, maxBytes: number): Promise<Buffer> {
  const memoryFor = (size: number): number => size * MEMORY_PER_BYTE.document;
  const content = await readBody(request, service, call, { maxBytes, memoryFor });
  service.pool.assertRoom();
  return content;
}

async function replyWith(
  { signal }: Request,
  service: Service,
  call: Call,
  judge: (detectors: Detectors) => Promise<MessageResult>,
): Promise<Response> {
  const result = await using(service.pool.acquire({ caller: call.client, signal, isAdmitted: true }), judge);
  record(service, call, result.links);
  return Response.json(result);
}
