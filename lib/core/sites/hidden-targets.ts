import { HostTable } from "../input/host";
import { resolvedPath } from "../input/parse-url";
import type { Address } from "../input/target";
import { redirectorAt } from "../input/wrappers/known";

export type HiddenKind = "shortener" | "tracker" | "redirector" | "form" | "file";

/**
 * Services where the address is a meaningless key to what a stranger put there. `*.` covers every subdomain, and a
 * pattern narrows an entry to some paths. Written for this project, as of January 2027. It leaves out a company's own
 * shortener, and site builders and buckets, where a tenant's name says something.
 */
const SERVICES: [kind: HiddenKind, hosts: string, path?: RegExp][] = [
  [
    "shortener",
    `bit.ly bitly.com bitly.ws j.mp t.co tinyurl.com tiny.cc tiny.one goo.gl goo.su goo.by is.gd v.gd ow.ly ht.ly
    buff.ly rebrand.ly cutt.ly cutt.us rb.gy t.ly s.id shorturl.at shorturl.asia short.gy short.io shorte.st adf.ly
    bit.do bl.ink lnkd.in fb.me dlvr.it ift.tt trib.al soo.gd u.to x.co x.gd clck.ru vk.cc t.cn url.cn dwz.cn reurl.cc
    lihi.cc lihi1.cc ppt.cc han.gl me2.do buly.kr ouo.io bc.vc urlz.fr lc.cx n9.cl acortar.link encurtador.com.br
    kutt.it da.gd surl.li tr.im 1url.com 2no.co iplogger.org iplogger.com grabify.link snip.ly po.st eepurl.com
    hubs.ly hubs.la shor.by linklyhq.com qrco.de qr.net qr.codes q-r.to l.ead.me me-qr.com qrfy.io scnv.io flowto.it
    tr.ee ln.run shrtco.de dub.sh geni.us g.co share.google wp.me *.page.link *.app.link *.onelink.me`,
  ],
  [
    "tracker",
    `*.ct.sendgrid.net *.awstrack.me click.pstmrk.it track.pstmrk.it *.rs6.net *.hubspotlinks.com *.sendibt2.com
    *.sendibt3.com *.sendibm1.com *.sendibm3.com *.mjt.lu *.klclick.com *.klclick1.com *.klclick2.com *.klclick3.com
    *.exct.net *.convertkit-mail.com *.convertkit-mail2.com *.convertkit-mail4.com *.mlsend.com *.mlsend2.com *.acemlna.com *.acemlnb.com *.spgo.io
    link.mail.beehiiv.com email.mg.substack.com clicks.aweber.com links.iterable.com t.sidekickopen.com
    *.bmetrack.com *.dmtrk.net *.trackedlink.net *.maillist-manage.com *.soundestlink.com *.icptrack.com t.e2ma.net
    ad.doubleclick.net *.mimecastprotect.com clicktime.symantec.com link.edgepilot.com shared.outlook.inky.com`,
  ],
  ["tracker", "*.list-manage.com mandrillapp.com", /^\/track\/click/],
  // A newsletter's footer: its preferences, its unsubscribing and its copy on the web, each behind the reader's key.
  [
    "tracker",
    `*.updatemyprofile.com *.forwardtomyfriend.com *.forward-to-friend.com *.campaign-archive.com *.kmail-lists.com
    *.kit-mail.com *.kit-mail3.com *.kit-mail6.com *.hubspotemail.net *.hubspotemail-eu1.net *.hubspotfree.net
    *.hubspotfree-eu1.net *.hubspotstarter.net *.hubspotstarter-eu1.net *.dripemail2.com lnks.gd
    ${Array.from({ length: 10 }, (_, digit) => `buttondown-000${digit}.com`).join(" ")}`,
  ],
  ["tracker", "*.list-manage.com", /^\/(?:profile|unsubscribe|vcard|about|subscribe\/confirm)\b/],
  ["tracker", "*.activehosted.com", /^\/(?:proc|p_v)\.php$/],
  ["tracker", "app.getresponse.com", /^\/(?:click|unsubscribe|view|change_details)\.html$/],
  ["tracker", "*.mimecast.com", /^\/s\/./],
  ["tracker", "substack.com", /^\/redirect\/./],
  ["tracker", "linkedin.com", /^\/slink$/],
  [
    "form",
    `forms.gle forms.office.com forms.microsoft.com forms.cloud.microsoft form.jotform.com eu.jotform.com
    forms.yandex.ru forms.yandex.com forms.zohopublic.com forms.monday.com share.hsforms.com form.123formbuilder.com`,
  ],
  ["form", "*.qualtrics.com", /^\/jfe\d?\/form\/./],
  ["form", "*.typeform.com", /^\/to\/./],
  ["form", "tally.so *.surveymonkey.com *.research.net", /^\/r\/./],
  ["form", "*.wufoo.com *.formstack.com", /^\/forms\/./],
  ["form", "airtable.com", /^\/(?:shr|app)\w{14}/],
  ["form", "docs.google.com", /^(?:\/a\/[^/]+)?\/forms\/./],
  [
    "file",
    `1drv.ms we.tl mega.nz mega.co.nz gofile.io pixeldrain.com files.catbox.moe transfer.sh file.io anonfiles.com
    workupload.com dl.dropboxusercontent.com dl.dropbox.com drive.usercontent.google.com firebasestorage.googleapis.com
    cdn.discordapp.com media.discordapp.net sway.office.com sway.cloud.microsoft onedrive.live.com yadi.sk paste.ee`,
  ],
  [
    "file",
    `*.githubusercontent.com lh3.googleusercontent.com lh4.googleusercontent.com lh5.googleusercontent.com
    lh6.googleusercontent.com img1.wsimg.com static.wixstatic.com`,
  ],
  ["file", "bitbucket.org", /^\/[^/]+\/[^/]+\/(?:src|raw)\/./],
  ["file", "drive.google.com", /^\/(?:file|open|uc|drive\/(?:u\/\d\/)?folders|u\/\d\/uc|folderview)(?:\/|$)/],
  ["file", "*.docs.google.com", /\/d\/.|^\/(?:uc|open)$/],
  ["file", "script.google.com", /\/macros\/./],
  ["file", "dropbox.com", /^\/(?:s|sh|scl|l|t)\/./],
  ["file", "*.box.com", /^\/(?:s|shared|v)\/./],
  // A sharing link, a person's drive, a viewer, or a document by its own address. Not a site's pages and lists.
  [
    "file",
    "*.sharepoint.com",
    /^\/(?::\w:|personal)\/.|\/_layouts\/15\/(?:doc2?|wopiframe2?|guestaccess|download|onedrive|embed|stream)\.aspx$|\.(?:doc|xls|ppt)[xm]?$|\.(?:pdf|one|vsdx|csv|txt|zip|png|jpe?g|mp4)$/i,
  ],
  ["file", "*.egnyte.com", /^\/(?:d[dl]|[fu]l)\/./],
  ["file", "*.sharefile.com *.sharefile.eu", /^\/(?:[dr]-\w|(?:public\/)?share\/.)/],
  ["file", "workdrive.zohoexternal.com workdrive.zohopublic.com workdrive.zohopublic.eu u.pcloud.link e.pcloud.link"],
  ["file", "wetransfer.com", /^\/downloads\/./],
  ["file", "mediafire.com sendspace.com", /^\/(?:file|folder|download)\/./],
  ["file", "docsend.com", /^\/view\/./],
  ["file", "acrobat.adobe.com", /^\/(?:id|link)\/./],
  ["file", "disk.yandex.ru disk.yandex.com", /^\/[di]\/./],
  ["file", "pastebin.com", /^\/(?:raw\/|dl\/)?\w{8}$/],
];

const PLACES = new HostTable(SERVICES.map(([kind, hosts, path]) => [hosts, { kind, path }]));

/** A service's own front page hides nothing. */
export function isFrontPage(resource: string): boolean {
  return /^\/*(?:$|#$|\?utm_)/.test(resource);
}

/** The kind of listed service that hides what a link leads to. Null where the text speaks for itself. */
export function hidingService({ host, resource }: Address): HiddenKind | null {
  if (!host) return null;
  if (redirectorAt(host, resource)) return "redirector";
  if (isFrontPage(resource)) return null;
  return PLACES.at(host).find(({ path }) => path?.test(resolvedPath(resource)) ?? true)?.kind ?? null;
}
