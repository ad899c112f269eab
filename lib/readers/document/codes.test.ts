import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { eml, listing } from "../test-files";
import { pdf, qrPicture, qrSquares } from "./test-documents";

const URL = "https://a.example/x?id=1";
const { data, width } = await qrSquares(URL);
const rows = Array.from({ length: width }, (_, y) =>
  [...data.subarray(y * width, (y + 1) * width)].map((light) => !light),
);
const eachDark = (draw) => rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? draw(x, y) : ""))).join(" ");
const runsOf = (row) =>
  row
    .map(Number)
    .join("")
    .match(/0+|1+/g)
    .map((run) => [run[0] === "1", run.length]);
const png = await qrPicture(URL);

describe("a code in a PDF is read", () => {
  const strips = rows.map((row, y) => {
    const pixels = row.map((isDark) => (isDark ? "00" : "ff")).join("");
    return `q ${width} 0 0 1 0 ${-y} cm BI /W ${width} /H 1 /BPC 8 /CS /G /F /AHx ID ${pixels}> EI Q`;
  });

  test.each([
    ["in strokes", eachDark((x, y) => `${x} ${-y} m ${x + 1} ${-y} l S`)],
    ["in dots", `1 J ${eachDark((x, y) => `${x} ${-y} m ${x} ${-y} l S`)}`],
    ["tilted", `.8 .6 -.6 .8 0 0 cm ${eachDark((x, y) => `${x} ${-y} 1 1 re`)} f`],
    ["in strips of pictures", strips.join(" ")],
    ["in a font's squares", `BT /F2 1.4 Tf ${eachDark((x, y) => `1 0 0 1 ${x} ${-y} Tm (n) Tj`)} ET`],
    [
      "in a font's squares, on a dark shape",
      `-9 -99 199 199 re f 1 g BT /F2 1.4 Tf ${eachDark((x, y) => `1 0 0 1 ${x} ${-y} Tm (n) Tj`)} ET`,
    ],
    ["cut out of a square", `${eachDark((x, y) => `${x} ${-y} 1 1 re`)} W n -9 -99 199 199 re f`],
  ])("%s", async (_, shapes) => {
    expect(await listing(pdf({ drawing: `3 0 0 3 200 400 cm ${shapes}` }))).toEqual([`page 1 ${URL}`]);
  });

  test("in a picture that the page shows tiny", async () => {
    const stream = [`/Subtype/Image/Width ${width}/Height ${width}/ColorSpace/DeviceGray/BitsPerComponent 8`, data];
    const file = pdf({ resources: "/XObject<</P 5 0 R>>", drawing: "5 0 0 5 9 9 cm /P Do", stream });
    expect(await listing(file)).toEqual([`page 1 ${URL}`]);
  });
});

describe("a code in a picture", async () => {
  const onNothing = await qrPicture(URL, true);

  test.each(["jpeg", "webp", "tiff", "gif", "avif"])("is read in %s", async (format) => {
    expect(await listing(await sharp(png).toFormat(format).toBuffer())).toEqual([URL]);
  });

  test("is read in BMP", async () => {
    const { data: pixels, info } = await sharp(png)
      .flip()
      .removeAlpha()
      .toColourspace("srgb")
      .raw()
      .toBuffer({ resolveWithObject: true });
    const header = Uint32Array.of(54 + pixels.length, 0, 54, 40, info.width, info.height, 0x180001, 0, 0, 0, 0, 0, 0);
    expect(await listing(Buffer.concat([Buffer.from("BM"), Buffer.from(header.buffer), pixels]))).toEqual([URL]);
  });

  test("is read where it is white on nothing", async () => {
    const shapes = eachDark((x, y) => `M${4 * x + 16} ${4 * y + 16}h4v4h-4z`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="160"><path fill="#fff" d="${shapes}"/></svg>`;
    expect(await listing(await sharp(Buffer.from(svg)).png().toBuffer())).toEqual([URL]);
    expect(await listing(await sharp(onNothing).gif().toBuffer())).toEqual([URL]);
  });

  test("is read in a later frame", async () => {
    const blank = await sharp(png).linear(0, 255).png().toBuffer();
    expect(
      await listing(
        await sharp([blank, png], { join: { animated: true } })
          .gif()
          .toBuffer(),
      ),
    ).toEqual([URL]);
  });

  test("is read in a corner of a large photograph", async () => {
    const file = await sharp(png).extend({ top: 3000, left: 4000, background: "silver" }).jpeg().toBuffer();
    expect(await listing(file)).toEqual([URL]);
  });

  test("is read each time that it comes, and after a blank picture of its size", async () => {
    const blank = await sharp(png).linear(0, 255).png().toBuffer();
    const listings = [];
    for (const picture of [blank, png, blank, png]) listings.push(await listing(picture));
    expect(listings).toEqual([["!no-url-found"], [URL], ["!no-url-found"], [URL]]);
  });

  test("is reported where it is damaged", async () => {
    const hole = { input: { create: { width: 64, height: 64, channels: 3, background: "white" } }, left: 52, top: 52 };
    expect(await listing(await sharp(png).composite([hole]).png().toBuffer())).toEqual(["!unreadable-file"]);
  });
});

describe("a code in markup", () => {
  const svg = (shapes) => `<svg width=99 height=99 viewBox="0 0 ${width} ${width}">&nbsp;${shapes}</svg>`;
  const table = (cellsOf) => `<table>${rows.map((row) => `<tr>${cellsOf(row).join("")}</tr>`).join("\n")}</table>`;
  const colour = (isDark) => (isDark ? "rgb(9, 20, 90)" : "white");

  test.each([
    ["SVG", svg(eachDark((x, y) => `<rect x=${x} y=${y} width=1 height=1 />`))],
    ["rounded SVG", svg(eachDark((x, y) => `<rect x=${x} y=${y} width=1 height=1 rx=.35 />`))],
    ["cells", table((row) => row.map((isDark) => (isDark ? "<td bgcolor=102030>&nbsp;</td>" : "<td></td>")))],
    [
      "cells that span",
      table((row) =>
        runsOf(row).map(([isDark, length]) => `<td colspan=${length} style="background:${colour(isDark)}">`),
      ),
    ],
    [
      "a table for each row",
      table((row) => [
        "<td><table><tr>",
        ...runsOf(row).map(([isDark, length]) => `<td width=${3 * length} bgcolor="${colour(isDark)}"></td>`),
        "</tr></table></td>",
      ]),
    ],
    [
      "boxes in cells",
      table((row) => row.map((isDark) => `<td><div style="background:${colour(isDark)}"></div></td>`)),
    ],
    [
      "boxes that wrap",
      `<style>.d{background:#000}</style><p>${rows
        .flat()
        .map((isDark) => `<i class="${isDark ? "d" : ""}"></i>`)
        .join("")}</p>`,
    ],
  ])("is read in %s", async (_, code) => {
    expect(await listing(eml({ html: `<p>Scan this.</p>${code}` }))).toEqual([`HTML ${URL}`]);
  });

  test("is read where it is typed in block characters", async () => {
    const lines = rows.map((row) => row.map((isDark) => (isDark ? "██" : "\u00a0\u00a0")).join(""));
    expect(await listing(eml({ html: `<p>Scan this.</p>${lines.join("<br>\n")}` }))).toEqual([`HTML ${URL}`]);
    const halves = rows.flatMap((row, y) =>
      y % 2 ? [] : row.map((isDark, x) => " ▀▄█"[isDark + 2 * (rows[y + 1]?.[x] ?? 0)]).join(""),
    );
    expect(await listing(eml({ text: `Scan this\n${halves.join("\n")}` }))).toEqual([`Text ${URL}`]);
  });

  test("is read in an SVG that is attached", async () => {
    const file = `<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY d "${eachDark((x, y) => `M${x} ${y}h1v1h-1z`)}">]>
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${width}"><path d="&d;"/></svg>`;
    expect(await listing(eml({ attachments: [["a.svg", "image/svg+xml", file]] }))).toEqual([`a.svg ${URL}`]);
  });

  test("is reported where its boxes are placed one by one", async () => {
    const html = eachDark((x, y) => `<div style="position:absolute;left:${x}em;top:${y}em;background:#000"></div>`);
    expect(await listing(eml({ html }))).toEqual(["HTML !unreadable-file"]);
  });

  test.each(["width=0 height=0", 'style="display:none"', "width=1em"])("is not seen in icons with %s", async (size) => {
    const icon = '<symbol id=a viewBox="0 0 9 9"><path d="M1 1h7v7z"/><text>&copy;</text></symbol>';
    expect(await listing(eml({ html: `<svg ${size}>${icon.repeat(9)}</svg>` }))).toEqual(["!skipped"]);
  });

  test("is not seen in a striped table of figures, nor in a layout's spacers", async () => {
    const figures = table((row) => row.map((isDark) => `<td bgcolor="${colour(isDark)}">1</td>`));
    const spacers = table(() => ["<td></td><td bgcolor=navy></td><td></td>"]);
    expect(await listing(eml({ html: figures + spacers }))).toEqual(["!skipped"]);
  });
});
