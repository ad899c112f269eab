import { expect, test } from "vitest";
import { readTarget } from "../input/read-target";
import { reputationOf } from "./site";
import { entry, SiteTable } from "./site-table";

const table = SiteTable.from([
  ...["known.example", "google.com", "github.com", "dropbox.com", "www.gov.uk"].map(entry.domain),
  entry.exception("hacked.known.example"),
  entry.platform("builder.example"),
  entry.host("builder.example"),
  entry.shortener("short.example"),
]);
const reputation = (url) => reputationOf(readTarget({ url }), table);
const CID = `bafybei${"a2".repeat(26)}`;

test.each([
  ["login.known.example/a", "established", "known.example"],
  ["www.builder.example", "established", "builder.example"],
  ["https://www.dropbox.com/login", "established", "dropbox.com", "www.gov.uk"],
  ["github.com/login/oauth", "established", "github.com"],
  ["fonts.googleapis.com/css2", "established", "fonts.googleapis.com"],
  ["www.gov.uk/browse", "established", "gov.uk"],
  ["gov.uk/browse", "established", "gov.uk"],
  ["co.uk", "unfamiliar", "co.uk"],
  ["www.tax.service.gov.uk", "established", "tax.service.gov.uk"],
  ["www.known.example.cdn.cloudflare.net", "established", "known.example"],
  ["evil.top.cdn.cloudflare.net", "unfamiliar", "evil.top"],
  ["known.example.cdn.cloudflare.net.evil.top", "unfamiliar", "evil.top"],
  ["hacked.known.example", "unfamiliar", "known.example"],
  ["known.example.evil.top", "unfamiliar", "evil.top"],
  ["https://bit.ly/", "unfamiliar", "bit.ly"],
  ["https://bit.ly.bad.example/a", "unfamiliar", "bad.example"],
  ["short.example/help/about", "unfamiliar", "short.example"],
  ["http://203.0.113.9/", "unfamiliar", "203.0.113.9"],
  ["http://172.20.0.1/", "private", "172.20.0.1"],
  ["http://[::ffff:10.0.0.1]/", "private", "[::ffff:a00:1]"],
  ["http://wiki.corp/", "private", "wiki.corp"],
])("%s is %s", (url, kind, name) => {
  expect(reputation(url).site).toEqual({ kind, name });
});

test.each([
  ["www.someone.github.io/a", "someone.github.io", "github.io"],
  ["a.someone.builder.example", "someone.builder.example", "builder.example"],
  ["someone.weebly.com", "someone.weebly.com", "weebly.com"],
  ["acme.sharepoint.com/sites/IT/SitePages/Home.aspx", "acme.sharepoint.com", "sharepoint.com"],
  ["sites.google.com/view/Someone/home", "sites.google.com/view/someone", "sites.google.com"],
  ["github.com/login/../someone/app", "github.com/someone", "github.com"],
])("%s is a tenant", (url, name, platform) => {
  expect(reputation(url).site).toEqual({ kind: "tenant", name, platform });
});

test.each([
  ["storage.googleapis.com/offers/a.html", "offers.storage.googleapis.com/a.html"],
  ["storage.cloud.google.com/other/../offers/a.html", "offers.storage.googleapis.com/a.html"],
  ["s3.eu-west-1.amazonaws.com/my.offers/a.html", "my.offers.s3.amazonaws.com/a.html"],
  ["fra1.digitaloceanspaces.com/offers/a.html", "offers.fra1.digitaloceanspaces.com/a.html"],
  [`ipfs.io/ipfs/${CID}/a.html`, `${CID}.ipfs.w3s.link/a.html`],
])("%s and %s are one object", (byPath, bySubdomain) => {
  const [a, b] = [byPath, bySubdomain].map(reputation);
  expect(a.site.kind).toBe("tenant");
  expect(b).toMatchObject(a);
});

test.each([
  ["bit.ly/3xYzAbC", "shortener"],
  ["https://www.tinyurl.com./a/", "shortener"],
  ["short.example/3xYz", "shortener"],
  ["https://eur01.safelinks.protection.outlook.com/?url=https://t.co/a", "shortener"],
  ["https://u1.ct.sendgrid.net/ls/click?upn=a", "tracker"],
  ["https://bakery.us4.list-manage.com/profile?u=9c41&id=7be0", "tracker"],
  ["https://bakery.updatemyprofile.com/r-tkdlyu-4F1C9A7E-jrhkdi-x", "tracker"],
  [`https://news.sender.example/hs/preferences-center/en/page?data=${"Qx7_".repeat(20)}`, "tracker"],
  ["https://clinic.eu.qualtrics.com/jfe/form/SV_7be09c41", "form"],
  ["https://url9.sender.example/ls/click?upn=u001.Zx-2B", "tracker"],
  [`https://e.sender.example/?qs=${"9c".repeat(40)}`, "tracker"],
  [`https://email.sender.example/c/eJw${"Qx7_".repeat(20)}`, "tracker"],
  ["https://eur01.safelinks.protection.outlook.com/?url=htt", "redirector"],
  ["https://docs.google.com/forms/d/e/1FA/viewform", "form"],
  ["https://docs.google.com/document/d/1a/edit", "file"],
  ["https://acme.sharepoint.com/sites/IT/Shared%20Documents/a.PDF", "file"],
  ["https://acme-my.sharepoint.com/personal/a_acme_com/Documents", "file"],
  ["https://acme.egnyte.com/dl/Ab3dE9kLm2", "file"],
  ["https://acme.sharefile.com/d-s8f3a2b1c", "file"],
  ["https://www.dropbox.com/login/../s/a/b.zip", "file"],
])("%s hides its target", (url, hides) => {
  expect(reputation(url).site).toMatchObject({ kind: "hidden", hides });
});
