import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { qrSquares } from "../document/test-documents";
import { viewWithCode } from "./locate-code";

const { data: squares, width: side } = await qrSquares("https://a.example/x?id=1");
const path = [...squares].map((light, at) => (light ? "" : `M${at % side} ${Math.floor(at / side)}h1v1h-1z`)).join("");

async function pixelsOf(shapes, paper = "#fff") {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="600"><path d="M0 0h700v600H0z" fill="${paper}"/>${shapes}</svg>`;
  const { data, info } = await sharp(Buffer.from(svg)).raw().toBuffer({ resolveWithObject: true });
  return { data, ...info, stride: info.width * info.channels };
}

test("a code is seen at any size, turn and slant, in any colours", async () => {
  const colours = fc.constantFrom(
    ["#000", "#fff"],
    ["#fff", "#000"],
    ["#c00", "#fff"],
    ["#0b0", "#fff"],
    ["#999", "#ddd"],
  );
  const shapes = [fc.integer({ min: 25, max: 120 }), fc.nat(359), fc.nat(15), colours] as const;
  const property = fc.asyncProperty(...shapes, async (tenths, turn, slant, [ink, paper]) => {
    const place = `translate(350 300) rotate(${turn}) skewX(${slant}) scale(${tenths / 10}) translate(${-side / 2} ${-side / 2})`;
    expect(viewWithCode(await pixelsOf(`<path d="${path}" fill="${ink}" transform="${place}"/>`, paper))).toBeDefined();
  });
  await fc.assert(property, { seed: 1 });
});

test("a blank page, a table and one corner alone are not handed to the reader", async () => {
  const rules = Array.from({ length: 20 }, (_, at) => `M0 ${30 * at}h700M${140 * at} 0v600`).join("");
  const corner = '<path fill-rule="evenodd" d="M90 90h70v70H90zM100 100h50v50h-50zM110 110h30v30h-30z"/>';
  for (const shapes of ["", `<path d="${rules}" stroke="#000"/>`, corner]) {
    expect(viewWithCode(await pixelsOf(shapes))?.width, shapes.slice(0, 30)).toBeUndefined();
  }
});
