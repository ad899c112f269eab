import { once } from "node:events";
import { Agent, request } from "node:http";
import { buffer } from "node:stream/consumers";

export interface Sent {
  path: string;
  /** An object other than a Buffer is sent as JSON. */
  body?: object | string;
  headers?: Record<string, string>;
}

export type Client = (sent: Sent) => Promise<Buffer>;

/** A real list holds a few lines that are no URL, and a few attacks. */
const EXPECTED = [200, 204, 400, 403];

/** Calls a server on kept connections. A refusal for load would look like speed, so it throws. */
export function clientOf(origin: string, always: Record<string, string> = {}, expected = EXPECTED): Client {
  const { hostname, port } = new URL(origin);
  const agent = new Agent({ keepAlive: true });
  return async ({ path, body, headers }) => {
    const sent = request({
      hostname,
      port,
      path,
      agent,
      headers: { ...always, ...headers },
      method: body ? "POST" : "GET",
    });
    const isJson = typeof body === "object" && !Buffer.isBuffer(body);
    const [reply] = await once(sent.end(isJson ? JSON.stringify(body) : body), "response");
    const content = await buffer(reply);
    if (expected.includes(reply.statusCode)) return content;
    throw new Error(`${origin} answered ${reply.statusCode}: ${content}`);
  };
}

/** A rule engine may have no site behind it, and then answers 404 to what it lets through. */
export function ruleEngineAt(origin: string): Client {
  return clientOf(origin, { Host: "shop.example" }, [...EXPECTED, 404]);
}
