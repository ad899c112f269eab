import { expect, test } from "vitest";
import { Allowance } from "./allowance";
import { readBody } from "./read-body";

const MIB = 1024 * 1024;
const post = (body: BodyInit) => new Request("http://localhost/", { method: "POST", body, duplex: "half" });

test("uploads share one allowance, which small calls do not need and a broken upload gives back", async () => {
  const arriving = new Allowance(3 * MIB);
  const read = (bytes: number) => readBody(post(Buffer.alloc(bytes)), 8 * MIB, arriving);
  const { readable, writable } = new TransformStream();
  const stalled = readBody(post(readable), 8 * MIB, arriving);
  const writer = writable.getWriter();
  await writer.write(Buffer.alloc(3 * MIB));
  await writer.write(Buffer.alloc(0));

  await expect(read(MIB)).rejects.toMatchObject({ status: 503, code: "overloaded" });
  expect(await read(1000)).toHaveLength(1000);

  await writer.abort();
  await expect(stalled).rejects.toMatchObject({ code: "incomplete-request" });
  expect(await read(3 * MIB)).toHaveLength(3 * MIB);
});
