import { openApiDocument } from "@/lib/api/endpoints";

/** The parts of OpenAPI that the document uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  example?: string | string[];
  enum?: (string | null)[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export type Content = Record<string, { schema: Schema; example?: unknown }>;

export interface Operation {
  path: string;
  method: string;
  operationId: string;
  summary: string;
  description?: string;
  security: object[];
  parameters?: { name: string; in: "header" | "query"; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content?: Content; headers?: Record<string, { schema: Schema }> }>;
}

export const OPERATIONS = Object.entries(openApiDocument.paths!).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]): Operation => ({
    path,
    method: method.toUpperCase(),
    ...operation,
  })),
);

export const SCHEMAS = openApiDocument.components!.schemas as Record<string, Schema>;

export function nameOf(reference: string): string {
  return reference.split("/").at(-1)!;
}
