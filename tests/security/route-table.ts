import { randomUUID } from "node:crypto";
import { saveImage } from "@/lib/catalog/images";
import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { readSale } from "@/lib/sales/sale-store";
import { codeFor, newEmail } from "@/tests/support/codes";
import { join } from "@/tests/support/line";
import { checkOut, paymentOf, putOffPolls } from "@/tests/support/paying";
import { until } from "@/tests/support/sales";
import { apiActivity, deduction, stockApi } from "@/tests/support/stock-api";
import {
  anyone,
  anyoneUnlessBlocked,
  changes,
  type Door,
  keyOnly,
  ownerEvenBlocked,
  ownerOnly,
  shows,
  visit,
} from "./doors";
import { holdOf, orderOf, png, props, storedHold, storedOrder } from "./props";
import { account, METRICS_TOKEN, openId, shop, stripe } from "./scene";

const bearer = () => ({ authorization: `Bearer ${props.key}` });
const api = () => stockApi(shop.urls, props.key);
const entriesOf = (userId: number) => () => saleDb().lineEntry.findMany({ where: { userId } });
const reservationsIn = (saleId: number) => () => saleDb().reservation.findMany({ where: { saleId } });
const wish = ({ saleId, itemId }) => ({ saleId, itemId, quantity: 1 });

function apiPost(path: string, body: object, read: () => Promise<unknown>) {
  return changes(read, ({ headers, credential }) =>
    visit(`/api/v1${path}`, { ...headers, ...(credential && bearer()) }, body),
  );
}

const open = (path: string, text: string) => ({ [`GET ${path}`]: anyone(() => shows(path, text)) });

/** By a request that each route of the front server matches. */
export const ROUTE_DOORS: Record<string, Door> = {
  ...open("/healthz", "OK"),
  ...open("/readyz", "OK"),
  ...open("/api/v1/openapi.json", "openapi"),
  ...open("/swagger-ui.html", "Stock API"),
  ...open("/swagger-ui/start.js", "SwaggerUIBundle"),
  ...open("/swagger-ui/bundle.js", "SwaggerUIBundle"),
  ...open("/swagger-ui/style.css", "swagger-ui"),
  "GET /api/sales/1/live": anyone(() => shows(`/api/sales/${props.sale.id}/live`, "available")),
  "GET /api/sales/1/draw": anyone(() => shows(`/api/sales/${props.draw.id}/draw`, '"secret":null')),
  "GET /images/1.webp": anyone(async () => shows((await saveImage(await png("red"), "goods")).url, "WEBP")),
  "GET /api/me": ownerEvenBlocked(async (owner) => {
    const id = await holdOf(owner);
    return async ({ headers }) =>
      (await visit(`/api/me?saleId=${props.sale.id}&userId=${owner.id}`, headers)).text.includes(
        `"id":${id},`,
      );
  }),
  ...open("/api/login/challenge", "signature"),
  ...open("/api/login/code/1", "delivery"),
  "POST /api/login/code": anyone(
    () =>
      async ({ headers }) =>
        (await visit("/api/login/code", headers, { to: newEmail() })).text.includes("loginId"),
  ),
  "POST /api/login/verify": anyoneUnlessBlocked((owner) => async ({ headers }) => {
    await shopDb().user.updateMany({ where: { id: owner.id }, data: { emailVerified: true } });
    const answer = await visit("/api/login/verify", headers, await codeFor(shop.url(), owner.email));
    return answer.headers.has("set-cookie");
  }),
  "GET /api/login/oidc": anyone(
    () =>
      async ({ headers }) =>
        (await visit("/api/login/oidc", headers)).headers.get("location").startsWith(openId.issuer),
  ),
  "GET /api/login/oidc/callback": anyoneUnlessBlocked(({ id, email }) => async ({ headers }) => {
    await shopDb().user.updateMany({ where: { id }, data: { emailVerified: true } });
    const begun = (await visit("/api/login/oidc", headers)).headers;
    const subject = openId.person({ email, email_verified: true });
    const { pathname, search } = new URL(await openId.authorize(begun.get("location"), subject));
    const cookie = [headers.cookie, begun.get("set-cookie").split(";")[0]].filter(Boolean).join("; ");
    return (await visit(pathname + search, { ...headers, cookie })).headers.get("location") === "/en";
  }),
  "POST /api/account/contact": ownerOnly(({ id }) =>
    changes(
      () => shopDb().user.findUnique({ where: { id }, select: { email: true } }),
      async ({ headers }) =>
        visit("/api/account/contact", headers, { ...(await codeFor(shop.url(), newEmail())), id }),
    ),
  ),
  "POST /api/account/language": ownerEvenBlocked(({ id }) =>
    changes(
      () => shopDb().user.findUnique({ where: { id }, select: { locale: true } }),
      ({ headers }) => visit("/api/account/language", headers, { locale: "zh", id }),
    ),
  ),
  "GET /api/account/address": ownerEvenBlocked(
    ({ id }) =>
      async ({ headers }) =>
        (await visit(`/api/account/address?userId=${id}`, headers)).text.includes(`"${id} Example Road"`),
  ),
  "POST /api/account/address": ownerOnly(({ id: userId }) =>
    changes(
      () => shopDb().address.findUnique({ where: { userId } }),
      ({ headers }) =>
        visit("/api/account/address", headers, { address: { ...DEMO_ADDRESS, city: "Elsewhere" }, userId }),
    ),
  ),
  "POST /api/seckill": ownerOnly(({ id: userId }) =>
    changes(
      () => saleDb().reservation.count({ where: { userId } }),
      ({ headers }) =>
        visit(
          "/api/seckill",
          { ...headers, "idempotency-key": randomUUID() },
          { ...wish(props.sale), userId },
        ),
    ),
  ),
  "POST /api/checkout": ownerOnly(async (owner) => {
    const id = await holdOf(owner);
    return changes(storedOrder(id), ({ headers }) =>
      visit("/api/checkout", headers, { orderIds: [id], method: "manual" }),
    );
  }),
  "GET /api/checkout/1": ownerEvenBlocked(async (owner) => {
    await holdOf(owner);
    return async ({ headers }) =>
      (await visit(`/api/checkout/${props.sale.id}`, headers)).text.includes("Desk lamp");
  }),
  "GET /api/orders/1": ownerEvenBlocked(async (owner) =>
    shows(`/api/orders/${await orderOf(owner)}`, "Desk lamp"),
  ),
  "POST /api/orders/1/address": ownerOnly(async (owner) => {
    const id = await orderOf(owner);
    return changes(storedOrder(id), ({ headers }) =>
      visit(`/api/orders/${id}/address`, headers, { address: { ...DEMO_ADDRESS, street: "Elsewhere" } }),
    );
  }),
  "POST /api/reservations/1/drop": ownerEvenBlocked(async (owner) => {
    const id = await holdOf(owner);
    return changes(storedHold(id), ({ headers }) => visit(`/api/reservations/${id}/drop`, headers, {}));
  }),
  "POST /api/orders/1/cancel": ownerEvenBlocked(async (owner) => {
    const id = await orderOf(owner);
    return changes(storedOrder(id), ({ headers }) => visit(`/api/orders/${id}/cancel`, headers, {}));
  }),
  "GET /api/orders/1/payment": ownerEvenBlocked(async (owner) =>
    shows(`/api/orders/${await orderOf(owner)}/payment`, "payBy"),
  ),
  "POST /api/line": ownerOnly(({ id: userId }) =>
    changes(entriesOf(userId), ({ headers }) => visit("/api/line", headers, { ...wish(props.draw), userId })),
  ),
  "POST /api/sales/1/line/1/leave": ownerEvenBlocked(async (owner) => {
    const { saleId, itemId } = props.draw;
    await join(shop.url(), owner, props.draw);
    return changes(entriesOf(owner.id), ({ headers }) =>
      visit(`/api/sales/${saleId}/line/${itemId}/leave`, headers, {}),
    );
  }),
  "GET /metrics": keyOnly(() =>
    shows("/metrics", "seckill_mysql_up", { authorization: `Bearer ${METRICS_TOKEN}` }),
  ),
  "POST /api/webhooks/stripe": keyOnly(async () => {
    const shopper = await account();
    const order = { id: await holdOf(shopper), shopper };
    await checkOut(shop.url(), order, "stripe");
    const session = stripe.sessionAt(
      await until(async () => (await paymentOf(shop.url(), order)).payment?.payUrl),
    );
    await putOffPolls([order]);
    stripe.pay(session);
    const type = "checkout.session.completed";
    return changes(storedOrder(order.id), ({ headers, credential }) =>
      credential
        ? stripe.deliver(shop.url(), type, session)
        : visit("/api/webhooks/stripe", headers, { object: "event", type, data: { object: session } }),
    );
  }),
  "GET /api/v1/activity/list": keyOnly(() => shows("/api/v1/activity/list", props.draft.name, bearer())),
  "GET /api/v1/activity/detail": keyOnly(() =>
    shows(`/api/v1/activity/detail?activityId=${props.draft.id}`, props.draft.name, bearer()),
  ),
  "GET /api/v1/activity/itemDetail": keyOnly(() =>
    shows(
      `/api/v1/activity/itemDetail?activityId=${props.sale.id}&itemId=${props.sale.itemId}`,
      "quota",
      bearer(),
    ),
  ),
  "POST /api/v1/activity/save": keyOnly(() =>
    apiPost("/activity/save", apiActivity(), () => saleDb().sale.count()),
  ),
  "POST /api/v1/activity/changeStatus": keyOnly(async () => {
    const activityId = await api().data("/activity/save", apiActivity());
    return apiPost("/activity/changeStatus", { activityId, enabled: true }, () => readSale(activityId));
  }),
  "POST /api/v1/stock/reduce": keyOnly(async () => {
    const { activityId } = await api().open();
    return apiPost("/stock/reduce", deduction(activityId), reservationsIn(activityId));
  }),
  "POST /api/v1/stock/cancelReduce": keyOnly(async () => {
    const { activityId } = await api().open();
    await api().reduce(activityId, { orderId: "taken" });
    return apiPost("/stock/cancelReduce", { activityId, orderId: "taken" }, reservationsIn(activityId));
  }),
};
