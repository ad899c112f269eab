import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { loadClassifier } from "../../../host/load-classifier";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const judge = async (url, options) => (await classifier.classify([{ url }], options))[0];
const probabilityOf = async (url) => (await judge(url)).probability;
const linkScoreOf = async (url) => (await judge(url)).detectors.link.probability;
const holds = (...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns: 60 });

const HONEST = [
  "google.com",
  "sixt.com/php/reservation?language=en_US",
  "github.com/example/project/issues/new",
  "en.wikipedia.org/wiki/SQL_injection",
  "baeckerei-brandt.de/sortiment",
  "maria-lopez.github.io/portfolio",
];
const EVERYDAY = [
  "https://maps.googleapis.com/maps/api/js?key=AIzaSy",
  "https://a1834.dscg2.akamai.net/",
  "https://d3k81ch9hvuctc.cloudfront.net/company/Xy7/images/logo.png",
  "https://baeckerei-brandt.de/wp-content/themes/bakery/js/main.min.js",
  "https://globex.okta.com/app/salesforce/exk9z8y7x6/sso/saml",
  "https://globex.onelogin.com/login2/",
  "https://quiet-harbor-48213.herokuapp.com/",
  "https://recipe-planner-sigma.vercel.app/",
];
const CLICK_KEYS = [
  `/ls/click?upn=u001.${"Zk3-2Bq".repeat(9)}`,
  `/?qs=${"7be0".repeat(20)}`,
  `/c/eJw${"x9Q_".repeat(30)}`,
];
const SIGN_IN_PAGES = [
  "www.paypal.com/signin",
  "login.microsoftonline.com/common/oauth2/v2.0/authorize?response_type=code&scope=openid",
  "login.live.com/login.srf?wa=wsignin1.0",
  "accounts.google.com/v3/signin/identifier?continue=https%3A%2F%2Fmail.google.com%2Fmail%2F",
  "appleid.apple.com/sign-in",
  "github.com/login",
  "www.dropbox.com/login",
  "www.amazon.com/ap/signin?openid.mode=checkid_setup",
  "secure.chase.com/web/auth/dashboard#/logon",
  "secure.bankofamerica.com/login/sign-in/signOnV2Screen.go",
  "connect.secure.wellsfargo.com/auth/login/present",
  "bank.barclays.co.uk/olb/authlogin/loginAppContainer.do",
  "meine.deutsche-bank.de/trxm/db/",
];
const BAD_HOSTS = [
  "paypal.com.account-verify-center.top",
  "secure-wallet-connect-login.pages.dev",
  "usps-redelivery-fee.icu",
  "att-mail-signin-update.weebly.com",
  "203.0.113.77:48213",
];
const PHISHING = [
  "naureen.net/etisalat.ae/index2.php",
  "http://paypal.com.account-verify-center.top/signin/webscr.php",
  "http://203.0.113.77:48213/bin.sh",
  "https://meadow-florist.com/wp-includes/css/chase/login.php",
];

const word = fc.constantFrom("about", "news", "garden", "2024", "recipes", "docs", "weather", "library", "en-gb");
const token = fc.stringMatching(/^[A-Za-z0-9][\w-]{5,60}[A-Za-z0-9]$/);

describe("the shipped link detector", () => {
  it.each([...HONEST, ...EVERYDAY, ...SIGN_IN_PAGES])("passes %s", async (url) => {
    expect(await probabilityOf(url)).toBeLessThan(0.5);
  });

  it.each([
    "http://192.168.1.1/admin",
    "http://10.0.0.5:8080/jenkins/login",
    "http://127.0.0.1:8000/bin.sh",
    "http://[fd00::1]/login",
    "https://raw.githubusercontent.com/someone/app/main/.env.example",
    "https://bitbucket.org/someone/app/src/main/.env",
  ])("passes a private address or a code host's file: %s", async (url) => {
    expect(await probabilityOf(url)).toBeLessThan(0.5);
  });

  it.each([...BAD_HOSTS, ...PHISHING])("flags %s", async (url) => {
    expect(await linkScoreOf(url)).toBeGreaterThanOrEqual(0.5);
  });

  it.each(CLICK_KEYS)("calls a click link unknown on any honest host, and still flags a bad one: %s", async (key) => {
    for (const host of ["email.mozilla.org", "links.baeckerei-brandt.de"]) {
      expect((await judge(`https://${host}${key}`)).verdict).toBe("unknown");
    }
    expect((await judge(`https://${BAD_HOSTS[2]}${key}`)).verdict).toBe("malicious");
  });

  it("gives a stored object one score, by path or by subdomain", async () => {
    const [byPath, bySubdomain] = [
      "s3.amazonaws.com/docs-share9/view.html",
      "docs-share9.s3.us-east-2.amazonaws.com/view.html",
    ];
    expect(await probabilityOf(byPath)).toBeCloseTo(await probabilityOf(bySubdomain), 6);
  });

  it("guards a popular site that is no built-in brand against homoglyphs", async () => {
    const { verdict, reasons } = await judge("https://p\u0443thon.org/");
    expect([verdict, reasons[0].brand]).toEqual(["malicious", "python.org"]);
  });

  it.each([
    ["http://203.0.113.77:48213/i", "bare-ip"],
    ["https://bluemarket.cfd/", "abused-ending"],
    ["https://xkqzvw7h3j.cfd/", "random-name"],
    ["https://wallet-restore-hub.webflow.io/", "free-host"],
    ["https://wallet-restore-hub.webflow.io/", "lure-word"],
    ["https://meadow-florist.com/wp-includes/css/paypal/signin.php", "borrowed-brand"],
  ])("says why it flags %s: %s", async (url, code) => {
    expect((await judge(url)).reasons.map((reason) => reason.code)).toEqual(
      expect.arrayContaining(["link-model", code]),
    );
  });

  it("names no fact that did not raise the score", async () => {
    const { reasons } = await judge("https://paypal-account-verify-center.org/");
    expect(reasons.map(({ code }) => code)).toContain("link-model");
    expect(reasons.map(({ code }) => code)).not.toContain("abused-ending");
  });

  it("gives every spelling of a link the same probability", () => {
    const spelling = fc.record({
      scheme: fc.constantFrom("", "http://", "HTTPS://"),
      www: fc.constantFrom("", "www.", "WWW."),
      upper: fc.boolean(),
      dot: fc.constantFrom("", "."),
      slash: fc.constantFrom("", "/"),
    });
    const host = fc.oneof(
      fc.domain().map((name) => `${name}.com`),
      fc.constantFrom("paypal.com", "paypa1.com", "x.pages.dev"),
    );
    const path = fc.array(word, { maxLength: 3 }).map((words) => words.map((each) => `/${each}`).join(""));
    return holds(
      host,
      path,
      fc.constantFrom("", "?id=7"),
      spelling,
      async (host, path, query, { scheme, www, upper, dot, slash }) => {
        const respelled = scheme + www + (upper ? host.toUpperCase() : host) + dot + path + slash + query;
        expect(await probabilityOf(respelled)).toBeCloseTo(await probabilityOf(host + path + query), 6);
      },
    );
  });

  it("lets no tracking parameter turn an honest link bad", () => {
    const name = fc.constantFrom(
      "utm_source",
      "utm_campaign",
      "gclid",
      "fbclid",
      "msclkid",
      "mc_eid",
      "_hsenc",
      "sid",
      "campaign",
    );
    const query = fc.array(fc.tuple(name, token), { minLength: 1, maxLength: 5 });
    return holds(fc.constantFrom(...HONEST, ...SIGN_IN_PAGES), query, async (url, pairs) => {
      const tracked = url + (url.includes("?") ? "&" : "?") + pairs.map((pair) => pair.join("=")).join("&");
      expect(await probabilityOf(tracked)).toBeLessThan(0.5);
      expect(await linkScoreOf(tracked)).toBeCloseTo(await linkScoreOf(url), 6);
    });
  });

  it("gives a wrapped link the probability of its target", async () => {
    const wrapped = "https://urldefense.com/v3/__https://example.com/caf**A__;w6k!!AA!BB$";
    expect(await probabilityOf(wrapped)).toBeCloseTo(await probabilityOf("https://example.com/café"), 6);
  });

  it("lets no padding lower a bad host's score", () => {
    const padding = fc.array(fc.tuple(word, fc.constantFrom("/", "-", "?", "&", "=", "#")), { maxLength: 200 });
    return holds(fc.constantFrom(...BAD_HOSTS), padding, async (host, pieces) => {
      expect(await linkScoreOf(`${host}/${pieces.flat().join("")}`)).toBeGreaterThanOrEqual(
        (await linkScoreOf(host)) - 1e-6,
      );
    });
  });

  it.each(["https://www.wikipedia.org/out?next=", "https://www.paypal.com/r#to="])(
    "lends no trust through %s",
    async (redirect) => {
      const result = await judge(redirect + encodeURIComponent(`https://${BAD_HOSTS[2]}/`));
      expect(result.detectors.link.probability).toBeCloseTo(await linkScoreOf(BAD_HOSTS[2]), 6);
      expect(result.reasons.map(({ code }) => code)).toContain("carries-link");
    },
  );

  it.each([
    "paypal.com.evil.top",
    "newcomer.weebly.com",
    "newcomer.github.io",
    "newcomer.okta.com",
    "sites.google.com/view/x",
  ])("does not count %s as established", async (url) => {
    expect((await judge(url)).reasons.map(({ code }) => code)).not.toContain("established");
  });
});

describe("an explanation", () => {
  const logOddsOf = async (url) => {
    const probability = await linkScoreOf(url);
    return Math.log(probability / (1 - probability));
  };

  it("puts first a span whose removal moves the score more than that of a word taken at random", async () => {
    let [byTop, byRandom] = [0, 0];
    for (const input of [...PHISHING, ...BAD_HOSTS.slice(0, 4).map((host) => `https://${host}/news/garden`)]) {
      const { url, explanation } = await judge(input, { explain: true });
      const before = await logOddsOf(url);
      // A filler keeps the URL readable, and makes this another measure than the one that chose the spans.
      const moved = async (start, end) =>
        Math.abs(
          before - (await logOddsOf(`${url.slice(0, start)}${/\d/.test(url[start]) ? 1 : "org"}${url.slice(end)}`)),
        );
      const [top] = explanation.spans;
      byTop += await moved(top.start, top.end);
      const words = [...url.matchAll(/\w+/g)].filter(([text]) => !text.startsWith("http"));
      for (const { 0: text, index } of words) byRandom += (await moved(index, index + text.length)) / words.length;
    }
    expect(byTop).toBeGreaterThan(1.5 * byRandom);
  });

  it("credits a well-known domain for a low score", async () => {
    const { url, explanation } = await judge("https://www.paypal.com/signin", { explain: true });
    const lowering = explanation.spans
      .filter(({ weight }) => weight < 0)
      .map(({ start, end }) => url.slice(start, end));
    expect(lowering.some((text) => "paypal.com".includes(text))).toBe(true);
  });

  it("names an attack's parameter, and shows it decoded", async () => {
    const { url, explanation } = await judge("https://www.wikipedia.org/item?page=2&id=1%27+or+%271%27=%271", {
      explain: true,
    });
    expect(explanation.attack).toEqual({ location: "query", parameter: "id", decoded: "1' or '1'='1" });
    expect(url.slice(explanation.spans[0].start, explanation.spans[0].end)).toBe("id=1%27+or+%271%27=%271");
  });

  it("is given for any path on a host whose paths have rules", async () => {
    const hosts = fc.constantFrom(
      "pubads.g.doubleclick.net",
      "sites.google.com",
      "storage.googleapis.com",
      "mediafire.com",
    );
    const path = fc.string({ unit: fc.constantFrom("word", "7", ...";:@.|^[]%/~"), maxLength: 8 });
    await holds(hosts, path, async (host, rest) => {
      const url = `https://${host}/activity${rest}`;
      const { explanation, ...result } = await judge(url, { explain: true });
      expect(result).toEqual(await judge(url));
      for (const { weight } of explanation.spans) expect(weight).not.toBeNaN();
    });
  });

  it("is left out unless asked for", async () => {
    expect(await judge("example.com")).not.toHaveProperty("explanation");
  });
});
