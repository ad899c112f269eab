// Written for this project, as of January 2027.

/** Providers of free mailboxes, under any of their countries' endings. */
const PROVIDER =
  /^(?:outlook|hotmail|live|yahoo|aol|protonmail|gmx|yandex|zoho|zohomail|tutanota|fastmail|posteo)\.(?:[a-z]{2,3}|com?\.[a-z]{2})$/;
/** Those with one domain, and the mailboxes that come with a home's connection. */
const OTHERS = new Set(
  `gmail.com googlemail.com msn.com ymail.com rocketmail.com aim.com icloud.com proton.me tuta.io tuta.com hushmail.com
  rediffmail.com mailfence.com me.com mac.com pm.me mail.com email.com usa.com post.com consultant.com accountant.com dr.com europe.com asia.com
  myself.com engineer.com financier.com lawyer.com web.de t-online.de freenet.de mailbox.org mail.de mail.ru bk.ru
  list.ru inbox.ru internet.ru ya.ru rambler.ru ukr.net inbox.lv mail.ee seznam.cz centrum.cz wp.pl o2.pl onet.pl
  interia.pl abv.bg freemail.hu libero.it virgilio.it tiscali.it alice.it orange.fr wanadoo.fr free.fr sfr.fr
  laposte.net bluewin.ch telenet.be ziggo.nl sapo.pt uol.com.br bol.com.br terra.com.br ig.com.br qq.com foxmail.com
  163.com 126.com yeah.net 139.com sina.com sina.cn sohu.com aliyun.com naver.com daum.net hanmail.net comcast.net
  verizon.net att.net sbcglobal.net cox.net charter.net btinternet.com sky.com bigpond.com shaw.ca rogers.com
  onmicrosoft.com`.split(/\s+/),
);

/** Anyone can have an address there, so the domain vouches for nothing, and is nobody's own. */
export function isMailboxProvider(domain: string): boolean {
  return PROVIDER.test(domain) || OTHERS.has(domain);
}

/** Short links that only their vendor can make. Mail programs put some of them under every message. */
export const VENDORS_SHORT_LINKS = new Set(
  `aka.ms go.microsoft.com msft.it g.co goo.gle apple.co adobe.ly zoom.us youtu.be spoti.fi sforce.co ibm.biz red.ht intel.ly cs.co
  mzl.la nyti.ms bbc.in wapo.st reut.rs gu.com ebay.to`.split(/\s+/),
);
