import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { loadModel } from "../../host/load-model";
import { normalize } from "../features/request/texts";
import { readBundle } from "../../host/bundle-files";
import { calibrate } from "./card";
import { cached } from "./scoring";

const WORDS = ["garden", "login", "secure", "paypal", "shop", "x7k2q", "news", "wallet", "verify", "city", "app", "my"];
const word = fc.constantFrom(...WORDS);
const link = fc
  .tuple(
    fc.array(word, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("com", "org", "top", "de", "pages.dev"),
    fc.array(word, { maxLength: 3 }),
  )
  .map(([name, ending, path]) => [`${name.join("-")}.${ending}`, ...path].join("/"));

test("the link network is spared many texts, and no verdict changes for it", async () => {
  const bundle = await readBundle("models/link");
  const { calibration } = bundle.card;
  const texts = fc.sample(link, { seed: 1, numRuns: 1000 });
  const [quick, full] = await Promise.all(
    [bundle, { ...bundle, card: { ...bundle.card, doubt: undefined } }].map(async (each) =>
      (await (await loadModel(each)).score(texts)).map(([logit]) => calibrate(calibration, logit)),
    ),
  );
  expect(quick.filter((logOdds, index) => Math.abs(logOdds - full[index]) > 1e-3).length).toBeGreaterThan(200);
  expect(quick.map((logOdds) => logOdds >= 0)).toEqual(full.map((logOdds) => logOdds >= 0));
});

test("the request screen clears ordinary paths, and no padding gets a plain attack past it", async () => {
  const { screen } = await loadModel("models/request");
  const ordinary = ["/images/logo.png", "/news/2026/spring-sale", "/static/js/main.js", "/about"];
  expect(ordinary.filter((path) => !screen.clears(normalize(path)))).toEqual([]);

  const attack = fc.constantFrom(
    "/.env",
    "/.git/config",
    "/etc/passwd",
    "/wp-config.php.bak",
    "/proc/self/environ",
    "/id_rsa",
  );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...ordinary), { maxLength: 3 }), attack, (folders, end) => {
      expect(screen.clears(normalize(folders.join("") + end))).toBe(false);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(word, fc.constantFrom(..."'\"`<>(){}[];|&$\\ \n*#%", ".."), word, (before, sign, after) => {
      expect(screen.clears(`/${before}${sign}${after}`)).toBe(false);
    }),
    { seed: 1 },
  );
});

test("a text is scored once while it is cached, and the oldest are forgotten", async () => {
  const network = vi.fn(async (texts) => texts.map((text) => Float32Array.of(text.length)));
  const score = cached(network, (text) => text);
  await score(["a", "bb"]);
  expect((await score(["ccc", "a"])).map(([logit]) => logit)).toEqual([3, 1]);
  expect(network).toHaveBeenLastCalledWith(["ccc"]);

  await score(Array.from({ length: 50_000 }, (_, index) => String(index)));
  await score(["a"]);
  expect(network).toHaveBeenLastCalledWith(["a"]);
});
