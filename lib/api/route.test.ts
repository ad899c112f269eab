import { expect, test, vi } from "vitest";
import { route } from "./route";
import { provideService } from "./service";

test("a fault answers 500, and neither the reply nor the log quotes the input", async () => {
  const error = vi.fn();
  provideService({ log: { error }, settings: {} });
  const { POST } = route({
    guards: [],
    async handle(request) {
      throw new RangeError(`Cannot read\n${await request.text()}`);
    },
  });

  const reply = await POST(new Request("http://localhost/", { method: "POST", body: "secret.example" }));

  expect(reply.status).toBe(500);
  const answer = await reply.json();
  expect(answer.error.code).toBe("internal-error");
  expect(error.mock.lastCall![0].stack).toMatch(/^RangeError.*route\.test\.ts/s);
  expect(JSON.stringify([answer, error.mock.calls])).not.toContain("secret");
});
