import { expect, test, vi } from "vitest";
import { route } from "./route";

test("a fault answers 500, and neither the reply nor the log quotes the input", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const { POST } = route("POST", async (request) => {
    throw new RangeError(`Cannot read\n${await request.text()}`);
  });

  const reply = await POST(new Request("http://localhost/", { method: "POST", body: "secret.example" }));

  expect(reply.status).toBe(500);
  const answer = await reply.json();
  expect(answer.error.code).toBe("internal-error");
  expect(log.mock.lastCall![0]).toMatch(/^RangeError.*route\.test\.ts/s);
  expect(JSON.stringify([answer, log.mock.calls])).not.toContain("secret");
});
