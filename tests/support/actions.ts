import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { once } from "@/lib/base/once";
import { packagePath } from "@/lib/platform/paths";

// Calls server actions as a browser does, with no page open.

type Manifest = {
  node: Record<string, { filename: string; exportedName: string; workers: Record<string, unknown> }>;
};

/** Every server action of the built pages. `path` is a page that holds it. */
export const serverActions = once("serverActions", () => {
  const manifest: Manifest = JSON.parse(
    readFileSync(packagePath(".next/server/server-reference-manifest.json"), "utf8"),
  );
  return Object.entries(manifest.node).map(([id, { filename, exportedName, workers }]) => {
    const path = (Object.keys(workers)[0] as string)
      .replace(/^app|\/page$|\/\([^)]+\)/g, "")
      .replace("[locale]", "en")
      .replace(/\[[^/]+\]/g, "1");
    return { id, file: filename, name: exportedName, path };
  });
});

export function formOf(fields: Record<string, string | Blob>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

/** React's wire form for arguments that are JSON or FormData. */
function encode(args: unknown[]) {
  const body = new FormData();
  let forms = 0;
  const root = JSON.stringify(args, (_, value) => {
    if (typeof value === "string" && value.startsWith("$")) return `$${value}`;
    if (!(value instanceof FormData)) return value;
    forms++;
    for (const [name, field] of value) body.append(`_${forms}_${name}`, field);
    return `$K${forms.toString(16)}`;
  });
  body.append("0", root);
  return body;
}

/** What the action returned, if that is plain JSON, or whether it threw. */
function decode(stream: string): { value?: unknown; threw: boolean } {
  const row = stream.match(/^0:\{.*?"a":"\$@(\w+)"/m)?.[1];
  const text = row && stream.match(new RegExp(`^${row}:(.*)$`, "m"))?.[1];
  if (!text || text.startsWith("E")) return { threw: Boolean(text) };
  return {
    threw: false,
    value: JSON.parse(text, (_, value) => {
      if (value === "$undefined") return undefined;
      return typeof value === "string" && value.startsWith("$$") ? value.slice(1) : value;
    }),
  };
}

export type Caller = {
  cookie?: string;
  /** The client's IP address, for a shop that trusts loopback as its proxy. */
  address?: string;
  headers?: Record<string, string>;
  /** The page to post to, where the first that holds the action will not do. */
  path?: string;
  signal?: AbortSignal;
};

/** Posts an action once. `file` is the end of its path, such as "login/actions.ts". */
export function postAction(url: string, file: string, name: string, args: unknown[], caller: Caller = {}) {
  const [action, ...others] = serverActions().filter(
    (found) => found.name === name && found.file.endsWith(file),
  );
  if (!action || others.length > 0) throw new Error(`${file} and ${name} do not name exactly one action`);
  return fetch(url + (caller.path ?? action.path), {
    method: "POST",
    redirect: "manual",
    signal: caller.signal,
    headers: {
      "next-action": action.id,
      origin: url,
      ...(caller.cookie && { cookie: caller.cookie }),
      ...(caller.address && { "x-forwarded-for": caller.address }),
      ...caller.headers,
    },
    body: encode(args),
  });
}

/** The cookies that an answer set, as a Cookie header. */
export function cookiesOf(response: Response) {
  return response.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
}

/** Posts an action, and again for as long as the queue for passwords says to, as a page does. */
export async function callAction<T = unknown>(
  url: string,
  file: string,
  name: string,
  args: unknown[],
  caller: Caller = {},
) {
  let response = await postAction(url, file, name, args, caller);
  let text = await response.text();
  while (response.status === 503 && text.startsWith("WAITING ")) {
    await sleep(Number(response.headers.get("retry-after")) * 1000);
    const cookie = [cookiesOf(response), caller.headers?.cookie ?? caller.cookie].filter(Boolean).join("; ");
    response = await postAction(url, file, name, args, { ...caller, headers: { ...caller.headers, cookie } });
    text = await response.text();
  }
  const { value, threw } = decode(text);
  const setCookies = response.headers.getSetCookie();
  return {
    status: response.status,
    value: value as T,
    threw,
    redirect: response.headers.get("x-action-redirect")?.split(";")[0],
    setCookies,
    cookie: cookiesOf(response),
  };
}

/** An action of the shape that useActionState takes: the previous state, then the form. */
export function submitForm<T = unknown>(
  url: string,
  file: string,
  name: string,
  fields: Record<string, string | Blob>,
  caller?: Caller,
) {
  return callAction<T>(url, file, name, [{}, formOf(fields)], caller);
}
