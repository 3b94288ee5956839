import { LANGUAGE_TAGS, type Locale } from "@/lib/i18n/locales";

/** Every string is plain text. The subject is also the heading. */
export type Mail = {
  to: string;
  locale: Locale;
  subject: string;
  lead: string;
  facts: [label: string, value: string][];
  link: { label: string; url: string };
  footer: string;
};

const MUTED = "color:#665e55;font-size:14px";
const CELL = "padding:10px 0;border-top:1px solid #e6e0d8;vertical-align:top";

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function mailText({ subject, lead, facts, link, footer }: Mail, shopName: string): string {
  const rows = facts.map(([label, value]) => `${label}: ${value}`).join("\n");
  return [subject, lead, rows, `${link.label}:\n${link.url}`, footer, shopName].filter(Boolean).join("\n\n");
}

/** Styles are inline and nothing is loaded, since mail programs drop style sheets and block pictures. */
export function mailHtml({ locale, subject, lead, facts, link, footer }: Mail, shopName: string): string {
  const rows = facts.map(
    ([label, value]) =>
      `<tr><td style="${CELL};${MUTED};padding-right:16px">${escaped(label)}</td>
<td style="${CELL};font-size:14px;text-align:right;white-space:pre-line">${escaped(value)}</td></tr>`,
  );
  return `<!doctype html>
<html lang="${LANGUAGE_TAGS[locale]}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escaped(subject)}</title></head>
<body style="margin:0;padding:24px 16px;background:#faf8f5;color:#1d1a17;font:16px/1.5 system-ui,'Segoe UI',Arial,sans-serif">
<div style="max-width:520px;margin:0 auto;overflow-wrap:anywhere">
<p style="margin:0 0 16px;color:#c62a1c;font-size:18px;font-weight:700">${escaped(shopName)}</p>
<div style="padding:24px;background:#ffffff;border:1px solid #e6e0d8;border-radius:16px">
<h1 style="margin:0 0 12px;font-size:22px;line-height:1.25">${escaped(subject)}</h1>
<p style="margin:0 0 16px">${escaped(lead)}</p>
<table role="presentation" width="100%" style="border-collapse:collapse">${rows.join("\n")}</table>
<p style="margin:12px 0 16px"><a href="${escaped(link.url)}" style="display:inline-block;padding:12px 20px;background:#c62a1c;color:#ffffff;border-radius:10px;font-weight:600;text-decoration:none">${escaped(link.label)}</a></p>
<p style="margin:0;${MUTED};font-size:12px">${escaped(link.url)}</p>
</div>
<p style="margin:16px 0 0;${MUTED}">${escaped(footer)}</p>
</div>
</body>
</html>`;
}
