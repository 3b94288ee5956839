import { formOf } from "@/tests/support/actions";
import { join } from "@/tests/support/line";
import type { TestShopper } from "@/tests/support/shoppers";
import { adminOnly, anyone, anyoneUnlessBlocked, type Door, ownerEvenBlocked, shows, visit } from "./doors";
import { holdOf, linkToken, orderOf, props } from "./props";
import { account, shop } from "./scene";

const isMissing = (path: string, statuses = [404]) =>
  anyone(
    () =>
      async ({ headers }) =>
        statuses.includes((await visit(path, headers)).status),
  );

/** For a page that each shopper gets with their own contents. */
const has = (path: string, text: string) => async (visitor) =>
  (await visit(path, visitor.headers)).text.includes(text);

/** Everybody gets it, with nothing of the owner's in it. Its route in the other table has the guard. */
const shell = (pathOf: (owner: TestShopper) => Promise<string>) =>
  anyone(async (owner) => {
    const path = await pathOf(owner);
    return async ({ headers }) => {
      const { status, text } = await visit(path, headers);
      return status === 200 && !text.includes("Desk lamp");
    };
  });

const linkPage = (kind: "reset" | "verify") =>
  anyoneUnlessBlocked(async (owner) => {
    const token = await linkToken(owner, kind);
    return has(`/en/${kind}/${token}`, owner.email);
  });

const withOrder = (path: (id: number) => string) =>
  adminOnly(async () => {
    const buyer = await account();
    return shows(path(await orderOf(buyer)), buyer.email);
  });

const draftPage = (page: string) =>
  adminOnly(() => shows(`/en/admin/sales/${props.draft.id}${page}`, props.draft.name));

/** By the names in the build's manifest, less the language. */
export const PAGE_DOORS: Record<string, Door> = {
  "/_not-found": isMissing("/nothing.png"),
  "/_global-error": isMissing("/_global-error", [307]),
  "/[...unknown]": isMissing("/en/nothing"),
  "/admin/[...unknown]": isMissing("/en/admin/nothing", [307, 404]),
  "/": anyone(() => shows("/en", props.sale.name)),
  "/goods": anyone(() => shows("/en/goods", props.goods.name)),
  "/goods/[goodsId]": anyone(() => shows(`/en/goods/${props.goods.id}`, props.goods.name)),
  "/sales/[saleId]": anyone(() => shows(`/en/sales/${props.sale.id}`, props.sale.name)),
  "/sales/[saleId]/[listingId]": anyone(() =>
    shows(`/en/sales/${props.sale.id}/${props.sale.listingId}`, "Desk lamp"),
  ),
  "/sales/[saleId]/draw": anyone(() => shows(`/en/sales/${props.draw.id}/draw`, props.draw.name)),
  "/login": anyone(() => shows("/en/login", 'name="password"')),
  "/register": anyone(() => shows("/en/register", 'name="password"')),
  "/forgot": anyone(() => shows("/en/forgot", 'name="email"')),
  "/reset/[token]": linkPage("reset"),
  "/verify/[token]": linkPage("verify"),
  "/account": ownerEvenBlocked(({ email }) => has("/en/account", email)),
  "/orders": ownerEvenBlocked(async (owner) => has("/en/orders", `/orders/${await orderOf(owner)}`)),
  "/entries": ownerEvenBlocked(async (owner) => {
    await join(shop.url(), owner, props.draw);
    return has("/en/entries", props.draw.name);
  }),
  "/orders/[orderId]": shell(async (owner) => `/en/orders/${await orderOf(owner)}`),
  "/checkout/[saleId]": shell(async (owner) => {
    await holdOf(owner);
    return `/en/checkout/${props.sale.id}`;
  }),
  "/admin": adminOnly(() => shows("/en/admin", props.sale.name)),
  "/admin/goods": adminOnly(() => shows("/en/admin/goods", props.goods.name)),
  "/admin/goods/new": adminOnly(() => shows("/en/admin/goods/new", 'name="price"')),
  "/admin/goods/[goodsId]": adminOnly(() => shows(`/en/admin/goods/${props.goods.id}`, props.goods.name)),
  "/admin/health": adminOnly(() => shows("/en/admin/health", "MySQL")),
  "/admin/keys": adminOnly(() => shows("/en/admin/keys", "Back office till")),
  "/admin/log": adminOnly(() => shows("/en/admin/log", "Back office till")),
  "/admin/settings": adminOnly(() => shows("/en/admin/settings", 'name="paymentInstructions"')),
  "/admin/settings/login": adminOnly(() => shows("/en/admin/settings/login", 'name="alwaysChallenge"')),
  "/admin/settings/delivery": adminOnly(() => shows("/en/admin/settings/delivery", 'name="pickupPlace"')),
  "/admin/shoppers": adminOnly(async () => shows("/en/admin/shoppers", (await account()).email)),
  "/admin/orders": withOrder(() => "/en/admin/orders"),
  "/admin/orders/[orderId]": withOrder((id) => `/en/admin/orders/${id}`),
  "/admin/orders/reservations": adminOnly(async () => {
    const buyer = await account();
    await holdOf(buyer);
    return shows("/en/admin/orders/reservations", buyer.email);
  }),
  "/admin/orders/export": withOrder(() => "/en/admin/orders/export"),
  "/admin/sales": adminOnly(() => shows("/en/admin/sales", props.draft.name)),
  "/admin/sales/new": adminOnly(() => shows("/en/admin/sales/new", 'type="datetime-local"')),
  "/admin/sales/invited": adminOnly(() => async ({ headers }) => {
    const body = formOf({ list: "ann@shop.example" });
    const url = `${shop.url()}/en/admin/sales/invited`;
    return (await fetch(url, { method: "POST", redirect: "manual", headers, body })).ok;
  }),
  "/admin/sales/goods": adminOnly(() => shows("/en/admin/sales/goods", props.goods.name)),
  "/admin/sales/[saleId]": draftPage(""),
  "/admin/sales/[saleId]/review": draftPage("/review"),
  "/admin/sales/[saleId]/review/[userId]": draftPage("/review/1"),
  "/admin/sales/[saleId]/edit": draftPage("/edit"),
  "/admin/sales/[saleId]/duplicate": draftPage("/duplicate"),
  "/admin/sales/[saleId]/preview/[[...listing]]": draftPage("/preview"),
  "/admin/sales/[saleId]/live": adminOnly(() => shows(`/en/admin/sales/${props.sale.id}/live`, "itemId")),
};
