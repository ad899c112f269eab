import { afterAll, describe, expect, it } from "vitest";
import { loadClassifier } from "../../../host/load-classifier";

// The shipped link model, on what people meet at work and in text messages. The firms are made up, so none has a history.

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const judge = async (url) => (await classifier.classify([{ url }]))[0];

describe("at work", () => {
  it.each([
    "https://pellworth.sharepoint.com/sites/Facilities/SitePages/Parking.aspx",
    "https://oakmereacademy.sharepoint.com/_layouts/15/viewlsts.aspx",
    "https://drumlinfoods-my.sharepoint.com/",
    "https://mail.drumlinfoods.com/owa/auth/logon.aspx?url=x",
    "https://owa.kessler-anlagenbau.de/owa/",
    "https://sts.pellworth.co.uk/adfs/ls/",
    "https://vpn.drumlinfoods.com/+CSCOE+/logon.html",
    "https://pellworth.app.box.com/folder/207718340012",
    "https://drumlin.egnyte.com/app/index.do",
    "https://ci.tessellate-project.org/job/nightly/412/consoleText",
    "https://tessellate.appspot.com/r/crash.txt?id=7",
    "https://rolandh.net/tmp/dmesg-after.log",
  ])("passes %s", async (url) => {
    expect((await judge(url)).probability).toBeLessThan(0.5);
  });

  it.each([
    "https://pellworth-my.sharepoint.com/personal/a_reyes_pellworth_com/Documents/rota.xlsx",
    "https://pellworth.sharepoint.com/:w:/s/Legal/EQx81kLm",
    "https://drumlin.egnyte.com/dl/Zk81hQp2Lw",
  ])("cannot tell what a stranger shared: %s", async (url) => {
    expect((await judge(url)).verdict).toBe("unknown");
  });

  it.each([
    "https://mailbox-quota-owa.web.app/owa/auth/logon.aspx",
    "https://o365-login-secure.appspot.com/r/crash.txt",
    "https://pellworth.sharepoint.com.view-file.top/sites/Facilities",
    "https://outlook-password-expiry.xyz/adfs/ls/",
  ])("flags a bad host behind such a path: %s", async (url) => {
    expect((await judge(url)).probability).toBeGreaterThanOrEqual(0.5);
  });

  it.each(["outlook-mailbox-verify", "sharedinvoiceportal", "onedrive-access-review-my"])(
    "flags a tenant that is named after its bait: %s",
    async (name) => expect((await judge(`https://${name}.sharepoint.com/`)).probability).toBeGreaterThanOrEqual(0.5),
  );
});

describe("in a text message", () => {
  it.each(["yodel-parcel-rebooking.com", "peachpass-balance-due.net/pay", "halifax-newpayee-check.com"])(
    "flags %s",
    async (url) => expect((await judge(url)).probability).toBeGreaterThanOrEqual(0.5),
  );

  it.each(["birchroad-dental.com/confirm", "pay.harborviewvets.com/invoice/3317", "luigis-trattoria.net/order/88"])(
    "passes %s",
    async (url) => expect((await judge(url)).probability).toBeLessThan(0.5),
  );
});

describe("a site", () => {
  it.each(["https://www.gov.uk/renew-passport", "https://www.gob.mx/tramites", "www.ebay.com.cdn.cloudflare.net"])(
    "is established: %s",
    async (url) => expect(await judge(url)).toMatchObject({ verdict: "benign", site: { kind: "established" } }),
  );

  it("tells an old domain from one with no history, and gives a tenant none", async () => {
    const results = await Promise.all(["wikipedia.org", "drumlinfoods.com", "someone.github.io"].map(judge));
    expect(results.map(({ site }) => site.history)).toEqual([
      { known: true, before: 2026 },
      { known: false, before: 2026 },
      undefined,
    ]);
  });
});
