import { ApiError, errorReply, toApiError } from "./errors";
import type { Guard } from "./guards";
import { getService, type Service } from "./service";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;
type Method = (typeof METHODS)[number];
type Handlers = Record<Method, (request: Request) => Promise<Response>>;

export interface Endpoint {
  /** Any, where absent. */
  method?: Method;
  guards: Guard[];
  handle(request: Request, service: Service): Promise<Response>;
  /** Where a protocol has an error shape of its own. */
  errorReply?: (error: ApiError) => Response;
}

/** A handler for every method of a path, so that wrong methods and faults also answer in the API's error shape. */
export function route(endpoint: Endpoint): Handlers {
  const { method, guards, handle } = endpoint;

  async function answer(request: Request): Promise<Response> {
    const service = getService();
    try {
      if (method && method !== request.method.replace("HEAD", "GET")) {
        throw new ApiError(405, "method-not-allowed", `Use ${method} on this path.`, { Allow: method });
      }
      for (const guard of guards) await guard(request, service);
      return await handle(request, service);
    } catch (error) {
      return (endpoint.errorReply ?? errorReply)(toApiError(error as Error, request, service));
    }
  }
  return Object.fromEntries(METHODS.map((name) => [name, answer])) as Handlers;
}

export const unknownPath: Endpoint = {
  guards: [],
  async handle() {
    throw new ApiError(404, "not-found", "There is no such API path. To check a URL, POST to /api/classify.");
  },
};
