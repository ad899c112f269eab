import { once } from "node:events";
import { connect } from "node:http2";
import { Readable } from "node:stream";
import express from "express";
import fastify from "fastify";
import serverless from "serverless-http";
import { afterAll, describe, expect, test } from "vitest";
import { guardExpress } from "./index";

const SQL = "1' UNION SELECT password FROM users--";
const guard = await guardExpress({ onReport: () => {} });

function fastifyApp(options = {}) {
  return fastify(options)
    .addHook("onRequest", (request, reply, done) => guard(request.raw, reply.raw, done))
    .all("/", async ({ body }) => ({ body }));
}
const [injected, overHttp2] = [fastifyApp(), fastifyApp({ http2: true })];
const session = connect(await overHttp2.listen({ host: "127.0.0.1", port: 0 }));
const lambda = serverless(
  express()
    .use(guard)
    .use(async (request, response) => {
      const text = Buffer.concat(await request.toArray()).toString();
      response.json({ body: text ? JSON.parse(text) : undefined });
    }),
);
afterAll(() => Promise.all([session.close(), overHttp2.close(), guard.close()]));

const methodOf = (body) => (body ? "POST" : "GET");
const SERVERS = {
  async "serverless-http"(headers, body) {
    const reply = await lambda({ httpMethod: methodOf(body), path: "/", headers, body, requestContext: {} }, {});
    return [reply.statusCode, reply.body];
  },
  async "Fastify's inject()"(headers, body) {
    const reply = await injected.inject({ method: methodOf(body), url: "/", headers, body });
    return [reply.statusCode, reply.body];
  },
  async "Fastify's inject(), with a stream"(headers, body) {
    const sent = {
      headers: { ...headers, ...(body && { "transfer-encoding": "chunked" }) },
      body: body && Readable.from([body]),
    };
    const reply = await injected.inject({ method: methodOf(body), url: "/", ...sent });
    return [reply.statusCode, reply.body];
  },
  async "HTTP/2, with no length"(headers, body) {
    const call = session.request({ ":method": methodOf(body), ":path": "/", ...headers });
    if (body) call.end(body);
    const [reply] = await once(call, "response");
    return [reply[":status"], Buffer.concat(await call.toArray()).toString()];
  },
};

describe.each(Object.entries(SERVERS))("under %s", (_, send) => {
  const JSON_TYPE = { "content-type": "application/json" };

  test("honest requests reach the app whole", async () => {
    const body = { note: "x".repeat(100_000) };
    expect(await send({ cookie: "theme=dark" })).toEqual([200, "{}"]);
    expect(await send(JSON_TYPE, JSON.stringify(body))).toEqual([200, JSON.stringify({ body })]);
  });

  test("an attack in a header, a cookie or the body is refused", async () => {
    expect((await send({ "user-agent": SQL }))[0]).toBe(403);
    expect((await send({ cookie: `id=${SQL}` }))[0]).toBe(403);
    expect((await send(JSON_TYPE, JSON.stringify({ u: SQL })))[0]).toBe(403);
  });
});
