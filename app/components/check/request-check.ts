import { PATHS } from "@/lib/api/paths";
import type { Submission } from "@/lib/input/target";
import type { Failure, Result } from "@/lib/verdict/result";
import { callApi } from "../key/api-key";

const UNREACHABLE: Failure = {
  error: { code: "unreachable", message: "The server did not answer. Make sure that it is running, and try again." },
};

export async function requestCheck({ url, method, body }: Submission): Promise<Result | Failure> {
  try {
    const reply = await callApi(PATHS.classify, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ url, method: method || undefined, body, explain: true }),
      signal: AbortSignal.timeout(60_000),
    });
    const answer = await reply.json();
    // A proxy in front of the server may answer with JSON of its own.
    return answer.verdict || answer.error.message ? answer : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}
