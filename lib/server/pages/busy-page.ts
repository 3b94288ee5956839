import { RETRY_SOON, type Reply, reply } from "@/lib/api/http";
import { MESSAGES } from "@/lib/i18n/messages";

const POLICY = [
  "content-security-policy",
  "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
];

/** In both languages and with no assets, because it stands in when no page can be rendered. */
function standIn(english: string, chinese: string, { reloads = true, headers = RETRY_SOON } = {}): Reply {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
${reloads ? '<meta http-equiv="refresh" content="4">' : ""}<title>One moment · 请稍候</title>
<body style="font:1rem/1.6 system-ui,sans-serif;max-width:30rem;margin:20vh auto;padding:0 1.5rem;color:#1c1917"><main>
<h1 style="font-size:1.5rem">One moment, please</h1>
<p>${english}</p>
<p lang="zh">${chinese}</p></main></body></html>`;
  return reply(503, "text/html; charset=utf-8", html, [...headers, ...POLICY]);
}

export const BUSY_PAGE: Reply = standIn(
  "The shop is busy. Your orders are safe, and this page will try again by itself.",
  "店铺正忙。您的订单不受影响，本页会自动重试。",
);
export const RATE_LIMITED_PAGE: Reply = { ...BUSY_PAGE, status: 429 };

/** For a form that was sent without scripts. It must not reload by itself, which would drop the form. */
export function waitingPage(ahead: number, headers: string[]): Reply {
  return standIn(
    `Many people are logging in. Ahead of you: ${ahead}. Your place is kept for two minutes. Reload this page, and agree to send the form again.`,
    `登录的人较多，您前面还有 ${ahead} 人。您的位置会保留两分钟。请刷新本页，并同意重新提交表单。`,
    { reloads: false, headers },
  );
}

/** Health's first sign and nothing else, since it is shown without a login. */
export function serversDownPage(names: string[]): Reply {
  const sign = (locale: keyof typeof MESSAGES): string =>
    MESSAGES[locale].health.signs.down.attention.replace("{names}", names.join(" / "));
  return standIn(sign("en"), sign("zh"));
}
