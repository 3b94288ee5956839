import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { TestShopper } from "@/tests/support/shoppers";
import { shop } from "./scene";

// A door is a route, a page or a server action. The tables say whom each lets in, and how to tell.

/** `blocked` is the rightful user while blocked, and `crossSite` their browser on another site. */
export type Role = "stranger" | "other" | "blocked" | "crossSite" | "rightful";

/** `credential` is true for the rightful user alone, who has the door's key or signature if it needs one. */
export type Visitor = { headers: Record<string, string>; credential: boolean };

/** Whether the visitor got the data, or made the change. */
export type Attempt = (visitor: Visitor) => Promise<boolean | string>;

export type Door = {
  rightful: "shopper" | "admin";
  admits: Role[];
  /** Sets the scene for one who is let in, with arguments that work for `owner`. */
  stage: (owner: TestShopper) => Attempt | Promise<Attempt>;
};

const door =
  (rightful: Door["rightful"], ...admits: Role[]) =>
  (stage: Door["stage"]): Door => ({ rightful, admits: [...admits, "rightful"], stage });

export const anyone = door("shopper", "stranger", "other", "blocked");
/** For what a password or a link authorises. */
export const anyoneUnlessBlocked = door("shopper", "stranger", "other");
export const ownerOnly = door("shopper");
export const ownerEvenBlocked = door("shopper", "blocked");
export const adminOnly = door("admin");
/** No cookie counts here, not even an admin's. */
export const keyOnly = door("admin");

function expectSecurityHeaders({ headers, url }: Response) {
  const policy = headers.get("content-security-policy");
  expect(policy, url).toMatch(/^default-src '(self|none)'.*frame-ancestors 'none'/);
  expect(policy, url).not.toMatch(/(script|default)-src[^;]*(unsafe|\*|https?:)/);
  expect(headers.get("x-content-type-options"), url).toBe("nosniff");
}

export async function visit(path: string, headers: Record<string, string> = {}, body?: unknown) {
  const response = await fetch(shop.url() + path, {
    redirect: "manual",
    headers: { ...(body !== undefined && { "content-type": "application/json" }), ...headers },
    ...(body !== undefined && { method: "POST", body: JSON.stringify(body) }),
  });
  expectSecurityHeaders(response);
  return { status: response.status, headers: response.headers, text: await response.text() };
}

/** A refusal must not have `secret` anywhere in it, and the real answer must. */
export function shows(path: string, secret: string, credential: Record<string, string> = {}): Attempt {
  return async (visitor) => {
    const { status, text } = await visit(path, { ...visitor.headers, ...(visitor.credential && credential) });
    expect(status).toBeLessThan(500);
    const shown = text.includes(secret);
    return shown === (status === 200) ? shown : `${status}, ${shown ? "with" : "without"} ${secret}`;
  };
}

export function changes(read: () => Promise<unknown>, act: (visitor: Visitor) => Promise<unknown>): Attempt {
  return async (visitor) => {
    const before = await read();
    await act(visitor);
    return !isDeepStrictEqual(await read(), before);
  };
}
