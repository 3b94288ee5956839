const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Providers with a domain in many countries, as yahoo.co.uk and yahoo.fr. */
const BRANDS = words("gmail googlemail yahoo hotmail outlook live aol gmx yandex fastmail protonmail");
/** Where a brand has its domains. Anybody can have yahoo.shop. */
const BRAND_ENDING = /^(?:com|net|(?:com?\.)?[a-z]{2})$/;

const PROVIDERS =
  words(`icloud.com me.com mac.com msn.com ymail.com rocketmail.com proton.me pm.me mail.com zoho.com
  zohomail.com hey.com tuta.com tutanota.com comcast.net verizon.net att.net sbcglobal.net bellsouth.net cox.net
  charter.net shaw.ca rogers.com bigpond.com btinternet.com sky.com virginmedia.com talktalk.net web.de t-online.de
  freenet.de posteo.de mailbox.org arcor.de bluewin.ch orange.fr wanadoo.fr free.fr sfr.fr laposte.net libero.it
  virgilio.it ziggo.nl telenet.be seznam.cz wp.pl o2.pl onet.pl interia.pl mail.ru bk.ru list.ru inbox.ru ya.ru
  ukr.net qq.com foxmail.com 163.com 126.com yeah.net sina.com sina.cn sohu.com aliyun.com 139.com 189.cn naver.com
  daum.net hanmail.net kakao.com docomo.ne.jp ezweb.ne.jp softbank.ne.jp rediffmail.com uol.com.br bol.com.br`);

/** The part that somebody registered, as its owner can make up any subdomain. */
const REGISTERED = /([^.@]+)\.((?:(?:com?|org?|net?|ac|edu|gov)\.(?=[a-z]{2}$))?[^.@]+)$/;

/** Empty for a large provider's, which says nothing about who has it. */
export function rareDomainOf(email: string): string {
  const [domain = "", name = "", ending = ""] = REGISTERED.exec(email.slice(email.lastIndexOf("@"))) ?? [];
  return PROVIDERS.has(domain) || (BRANDS.has(name) && BRAND_ENDING.test(ending)) ? "" : domain;
}
