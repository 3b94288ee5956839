import { RETRY_SOON, type Reply, reply } from "@/lib/api/http";
import { MESSAGES } from "@/lib/i18n/messages";

const POLICY = [
  "content-security-policy",
  "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
];

/** In both languages and with no assets, because it stands in when no page can be rendered. */
function standIn(english: string, chinese: string): Reply {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="refresh" content="4"><title>One moment · 请稍候</title>
<body style="font:1rem/1.6 system-ui,sans-serif;max-width:30rem;margin:20vh auto;padding:0 1.5rem;color:#1c1917"><main>
<h1 style="font-size:1.5rem">One moment, please</h1>
<p>${english}</p>
<p lang="zh">${chinese}</p></main></body></html>`;
  return reply(503, "text/html; charset=utf-8", html, [...RETRY_SOON, ...POLICY]);
}

export const BUSY_PAGE: Reply = standIn(
  "The shop is busy. Your orders are safe, and this page will try again by itself.",
  "店铺正忙。您的订单不受影响，本页会自动重试。",
);
export const RATE_LIMITED_PAGE: Reply = { ...BUSY_PAGE, status: 429 };

/** Health's first sign and nothing else, since it is shown without a login. */
export function serversDownPage(names: string[]): Reply {
  const sign = (locale: keyof typeof MESSAGES): string =>
    MESSAGES[locale].health.signs.down.attention.replace("{names}", names.join(" / "));
  return standIn(sign("en"), sign("zh"));
}
