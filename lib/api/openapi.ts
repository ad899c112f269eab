import {
  OpenApiGeneratorV31,
  OpenAPIRegistry,
  type ResponseConfig,
  type RouteConfig,
} from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import manifest from "../../package.json";
import { ACCESS, SECURITY_SCHEMES } from "./access";
import type { Endpoint } from "./endpoint";
import { failureSchema } from "./schemas/replies";

export const EXAMPLE_URL = "http://paypal.com.account-verify.example/signin";

export function jsonBody(schema: z.ZodType, example: object): RouteConfig["request"] {
  return { body: { required: true, content: { "application/json": { schema, example } } } };
}

export function jsonReply(description: string, schema: z.ZodType): ResponseConfig {
  return { description, content: { "application/json": { schema } } };
}

export function textReply(description: string, type: string): ResponseConfig {
  return { description, content: { [type]: { schema: z.string() } } };
}

export function documentOf(endpoints: Endpoint[]): ReturnType<OpenApiGeneratorV31["generateDocument"]> {
  const registry = new OpenAPIRegistry();
  for (const [name, scheme] of Object.entries(SECURITY_SCHEMES)) {
    registry.registerComponent("securitySchemes", name, scheme);
  }
  for (const { path, method, access, openApi } of endpoints) {
    if (!openApi) continue;
    const { schemes, refusals, errors } = ACCESS[access];
    const refused = Object.entries(refusals).map(([status, meaning]) => [
      status,
      jsonReply(meaning, errors?.schema ?? failureSchema),
    ]);
    registry.registerPath({
      ...openApi,
      path,
      method: method === "POST" ? "post" : "get",
      // The empty entry says that a server without a key asks for none.
      security: schemes.length > 0 ? [...schemes.map((name) => ({ [name]: [] })), {}] : [],
      responses: { ...Object.fromEntries(refused), ...openApi.responses },
    });
  }
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: "3.1.0",
    info: {
      title: "Threat Sentinel",
      version: manifest.version,
      description: manifest.description,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: "/" }],
  });
}
