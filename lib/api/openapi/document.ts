import { OpenApiGeneratorV31, OpenAPIRegistry } from "@asteasolutions/zod-to-openapi";
import manifest from "../../../package.json";
import { OPERATIONS } from "./operations";

const registry = new OpenAPIRegistry();
registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
registry.registerComponent("securitySchemes", "query", { type: "apiKey", in: "query", name: "key" });
registry.registerComponent("securitySchemes", "proxy", { type: "apiKey", in: "header", name: "X-Sentinel-Key" });
for (const operation of OPERATIONS) registry.registerPath(operation);

export const openApiDocument = new OpenApiGeneratorV31(registry.definitions).generateDocument({
  openapi: "3.1.0",
  info: {
    title: "Threat Sentinel",
    version: manifest.version,
    description: manifest.description,
    license: { name: manifest.license, identifier: manifest.license },
  },
  servers: [{ url: "/" }],
});
