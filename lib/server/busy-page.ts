import { RETRY_SOON, type Reply, reply } from "@/lib/api/http";

// In both languages and with no assets, because it stands in when no page can be rendered.
const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="refresh" content="4"><title>One moment · 请稍候</title>
<body style="font:1rem/1.6 system-ui,sans-serif;max-width:30rem;margin:20vh auto;padding:0 1.5rem;color:#1c1917"><main>
<h1 style="font-size:1.5rem">One moment, please</h1>
<p>The shop is busy. Your orders are safe, and this page will try again by itself.</p>
<p lang="zh">店铺正忙。您的订单不受影响，本页会自动重试。</p></main></body></html>`;

const POLICY = [
  "content-security-policy",
  "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
];

export const BUSY_PAGE: Reply = reply(503, "text/html; charset=utf-8", HTML, [...RETRY_SOON, ...POLICY]);
export const RATE_LIMITED_PAGE: Reply = { ...BUSY_PAGE, status: 429 };
