import { expect, test } from "vitest";
import { readCsic } from "./csic";

const file = (lineEnd) =>
  Buffer.from(
    [
      ...["GET http://localhost:8080/shop/a.jsp?id=2 HTTP/1.1", "Host: localhost:8080", "", ""],
      ...["POST http://localhost:8080/shop/b.jsp HTTP/1.1", "Content-Length: 9", "", "name=Peña", ""],
    ].join(lineEnd),
    "latin1",
  );

test.each(["\n", "\r\n"])("reads requests and their bodies with %j line ends", (lineEnd) => {
  expect(readCsic(file(lineEnd), "normalTraffic")).toEqual([
    { url: "/shop/a.jsp?id=2", method: "GET", body: "", label: 0, source: "normalTraffic" },
    { url: "/shop/b.jsp", method: "POST", body: "name=Peña", label: 0, source: "normalTraffic" },
  ]);
});

test("labels by the file's name, and refuses a name that does not tell", () => {
  expect(readCsic(file("\n"), "anomalousTrafficTest")[0]).toMatchObject({ label: 1, kind: "anomaly" });
  expect(readCsic(file("\n"), "abnormal")[0].label).toBe(1);
  expect(() => readCsic(file("\n"), "capture")).toThrow(/capture .* "normal" or "anomalous"/);
});
