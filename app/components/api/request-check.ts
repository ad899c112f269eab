import type { Submission } from "@/lib/core/input/target";
import type { TextResult } from "@/lib/core/verdict/paste/judge-paste";
import type { Failure, Result } from "@/lib/core/verdict/result";
import { callApi } from "./api-key";

const UNREACHABLE: Failure = {
  error: { code: "unreachable", message: "The server did not answer. Make sure that it is running, and try again." },
};

export function requestCheck(
  { url, method, headers, body }: Submission,
  signal?: AbortSignal,
): Promise<Result | Failure> {
  return requestVerdict("/api/classify", {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ url, method: method || undefined, headers, body, explain: true }),
    signal,
  });
}

export function requestTextCheck(text: string, signal: AbortSignal): Promise<TextResult | Failure> {
  return requestVerdict("/api/classify/text?explain=true", { body: text, signal });
}

async function requestVerdict<Reply>(path: string, init: RequestInit): Promise<Reply | Failure> {
  try {
    const answer = await (await callApi(path, { ...init, method: "POST" })).json();
    // A proxy in front of the server may answer with JSON of its own.
    return answer.verdict || answer.error.message ? answer : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}
