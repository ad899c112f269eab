import { expect, test, vi } from "vitest";
import { answer } from "./route";

test("a fault answers 500, and neither the reply nor the log quotes the input", async () => {
  const error = vi.fn();
  const endpoint = {
    method: "POST",
    access: "open",
    async handle(request) {
      throw new RangeError(`Cannot read\n${await request.text()}`);
    },
  };
  const request = new Request("http://localhost/", { method: "POST", body: "secret.example" });

  const reply = await answer(endpoint, request, { log: { error }, settings: {} }, { markAnswered() {} });

  expect(reply.status).toBe(500);
  const refusal = await reply.json();
  expect(refusal.error.code).toBe("internal-error");
  expect(error.mock.lastCall![0].stack).toMatch(/^RangeError.*route\.test\.ts/s);
  expect(JSON.stringify([refusal, error.mock.calls])).not.toContain("secret");
});
