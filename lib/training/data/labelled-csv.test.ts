import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { readLabelledCsv } from "./labelled-csv";

const read = (text) => readLabelledCsv(text, "data.csv", "data").map(({ url, label }) => [url, label]);

it("reads any rows back, whatever the separator, line ends, header case, title and empty rows", () => {
  const row = fc.tuple(
    fc.string({ minLength: 1 }).map((text) => `/${text}`),
    fc.constantFrom(0, 1),
  );
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    header: fc.constantFrom(["url", "label"], ["URL", " Label "]),
    above: fc.constantFrom([], [["Links, May"], [""]]),
  });
  fc.assert(
    fc.property(fc.array(row), style, (rows, { header, above, ...config }) => {
      expect(read(Papa.unparse([...above, header, ["", ""], ...rows, [""]], config))).toEqual(rows);
    }),
    { seed: 1 },
  );
});

it("reads files that were joined, each with its own header and line ends", () => {
  expect(read('label,url\r\n1,/a\r\n0,"/b,c"\r\nLabel,URL\n1,"/d\r\ne"\n0,/f\n')).toEqual([
    ["/a", 1],
    ["/b,c", 0],
    ["/d\r\ne", 1],
    ["/f", 0],
  ]);
});

it.each([
  ["link,class\na.example,1", "data.csv has no header with the columns url and label"],
  ["url,label\na.example,1\nb.example,maybe", 'data.csv, row 3: the label "maybe"'],
  ["url,label\na.example,", 'data.csv, row 2: the label ""'],
  ["url,label\na.example/1,0,1", "data.csv, row 2: more cells than the header"],
  ['url,label\n"a.example,1', "data.csv, row 2: Quoted field unterminated"],
])("names what is wrong with %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it.each([
  ["0", "1"],
  ["0.0", "1.0"],
  ["Good", "BAD"],
  ["legitimate", " Phishing "],
  ["Normal", "Anomalous"],
  ["benign", "malware"],
])("takes the labels %j and %j", (benign, malicious) => {
  expect(read(`url,label\n/a,${benign}\n/b,${malicious}`)).toEqual([
    ["/a", 0],
    ["/b", 1],
  ]);
});

it.each([
  ["31/1/2024", "3/4/2025"],
  ["1/31/2024", "4/3/2025 10:00"],
  ["31.1.2024", "3.4.2025"],
  ["31 Jan 2024", "April 3, 2025"],
  ["45322", "45750.5"],
])("reads the dates %j and %j year first", (...dates) => {
  const rows = readLabelledCsv(["url;label;date", ...dates.map((date) => `/a;1;${date}`)].join("\n"), "f", "f");
  expect(rows.map(({ date }) => date.split("-").map(Number))).toEqual([
    [2024, 1, 31],
    [2025, 4, 3],
  ]);
});

it("reads PhishTank's export as phishing", () => {
  const text = [
    "phish_id,url,phish_detail_url,submission_time,verified,verification_time,online,target",
    "1,https://a.example/x,http://tank.example/1,2025-03-04T10:00:00+00:00,yes,2025-03-04T11:00:00+00:00,yes,Other",
  ].join("\n");
  expect(readLabelledCsv(text, "f", "f")).toMatchObject([{ url: "https://a.example/x", label: 1, kind: "phishing" }]);
});

it("reads URLhaus's export, whose header is a comment, as malware", () => {
  const text = [
    "################",
    "# abuse.ch URLhaus Database Dump (CSV) #",
    "#",
    "# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter",
    '"1","2025-03-04 10:00:00","http://192.0.2.1/a.sh","online","","malware_download","elf,sh","https://haus.example/1/","x"',
    "# Number of entries: 1",
  ].join("\r\n");
  expect(readLabelledCsv(text, "f", "f")).toEqual([
    { url: "http://192.0.2.1/a.sh", label: 1, kind: "malware", date: "2025-03-04 10:00:00", source: "f" },
  ]);
});

it("reads Kaggle's CSV of CSIC 2010, with its bodies", () => {
  const text = [
    ",Method,User-Agent,host,lenght,content,classification,URL",
    "Normal,GET,Mozilla,localhost:8080,,,0,http://localhost:8080/shop/index.jsp?a=1 HTTP/1.1",
    "Anomalous,POST,Mozilla,localhost:8080,Content-Length: 7,id=1%27,1,http://localhost:8080/shop/buy.jsp HTTP/1.1",
  ].join("\n");
  expect(readLabelledCsv(text, "f", "f")).toMatchObject([
    { url: "/shop/index.jsp?a=1", body: "", label: 0 },
    { url: "/shop/buy.jsp", method: "POST", body: "id=1%27", label: 1 },
  ]);
});

it("reads a column of headers, and names a row where it is no JSON object", () => {
  const csv = (headers) => `url,headers,label\n/a,,0\n/b,${headers},1`;
  const rows = readLabelledCsv(csv('"{""Cookie"": ""a=1""}"'), "x.csv", "x");
  expect(rows.map(({ headers }) => headers)).toEqual([undefined, { Cookie: "a=1" }]);
  expect(() => readLabelledCsv(csv("Cookie: a=1"), "x.csv", "x")).toThrow("x.csv, row 3: the headers must be");
});
