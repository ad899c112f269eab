import * as z from "zod";
import { MAX_EXPLAINED } from "../../core/verdict/paste/judge-paste";
import type { MessageResult } from "../../core/verdict/reply";
import { using } from "../../host/live-models";
import { judgeWhole, type Whole } from "../../host/pool/whole";
import { MAX_DOCUMENT_BYTES, MAX_PASTE_BYTES, SMALL_INPUT_BYTES } from "../../readers/limits";
import type { Call } from "../call";
import type { Endpoint } from "../endpoint";
import { replyOrRefusal } from "../errors";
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
    return replyTo(
      { kind: "message", content: await bodyOf(request, service, call, MAX_DOCUMENT_BYTES) },
      request,
      service,
      call,
    );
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
    return replyTo(
      { kind: "paste", content: await bodyOf(request, service, call, MAX_PASTE_BYTES), explain },
      request,
      service,
      call,
    );
  },
};

async function bodyOf(request: Request, service: Service, call: Call, maxBytes: number): Promise<Buffer> {
  const memoryFor = (size: number): number => size * MEMORY_PER_BYTE.document;
  const content = await readBody(request, service, call, { maxBytes, memoryFor });
  service.pool.assertRoom();
  return content;
}

async function replyTo(whole: Whole, request: Request, service: Service, call: Call): Promise<Response> {
  const { pool, readers } = service;
  const { signal } = request;
  async function readApart(): Promise<string> {
    const read = await readers.readWhole(whole, callerOf(request, service, call));
    const detectors = pool.acquire({ caller: call.client, signal, isAdmitted: true });
    return JSON.stringify(await using(detectors, (opened) => judgeWhole(whole, read, opened)));
  }
  const json =
    (whole.content.length <= SMALL_INPUT_BYTES && (await pool.judgeWhole(whole, { signal }))) || (await readApart());
  const reply = replyOrRefusal(json);
  record(service, call, (JSON.parse(json) as MessageResult).links);
  return reply;
}
