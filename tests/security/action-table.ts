import { randomUUID } from "node:crypto";
import { OTHER_COUNTRIES } from "@/components/admin/delivery/rows";
import { createApiKey } from "@/lib/accounts/api-keys";
import { hashPassword } from "@/lib/accounts/passwords/passwords";
import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import { auditState } from "@/lib/ops/audit/last-audit";
import type { Order } from "@/lib/orders/order";
import { refundVersion } from "@/lib/orders/refund-plan";
import { cancelOrders } from "@/lib/orders/release-orders";
import { shipOrders } from "@/lib/orders/ship-orders";
import { markPaid } from "@/lib/payments/pay-in-full";
import { paymentsOf } from "@/lib/payments/read-payments";
import { refundOrder } from "@/lib/payments/refunds/refund-order";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { versionOf } from "@/lib/platform/version";
import { readSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";
import { PASSWORD } from "@/tests/support/accounts";
import { formOf } from "@/tests/support/actions";
import { drained } from "@/tests/support/mail";
import { orderOf as readOrder } from "@/tests/support/paying";
import { makeGoods, NOW_ON, openedForm } from "@/tests/support/sale-console";
import { me, type TestShopper } from "@/tests/support/shoppers";
import { adminOnly, anyone, anyoneUnlessBlocked, ownerEvenBlocked, ownerOnly } from "./doors";
import { holdOf, linkToken, makeDraft, orderOf, png, props, storedHold, storedOrder } from "./props";
import { account, shop, smtp } from "./scene";

/** The action's arguments, and what it changes when it works. */
type Scene = [args: unknown[], read: () => Promise<unknown>];
type Row = [whom: typeof anyone, stage: (owner: TestShopper) => Scene | Promise<Scene>];

const form = (fields: object) =>
  formOf(
    Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [name, value instanceof Blob ? value : String(value)]),
    ),
  );

/** An account form that also names its owner, which must count for nothing. */
const accountForm = ({ id, email }: TestShopper, fields = {}) => [
  {},
  form({ id, userId: id, email, ...fields }),
];
const stored =
  ({ id }: TestShopper) =>
  () =>
    shopDb().user.findUnique({ where: { id }, include: { address: true } });
const mailTo =
  ({ email }: TestShopper) =>
  () =>
    drained().then(() => smtp.to(email).length);

async function withPassword(owner: TestShopper, fields: object): Promise<Scene> {
  await shopDb().user.updateMany({ where: { id: owner.id }, data: await hashPassword(PASSWORD) });
  return [accountForm(owner, fields), stored(owner)];
}

const withLink = (kind: "reset" | "verify"): Row => [
  anyoneUnlessBlocked,
  async (owner) => [
    accountForm(owner, { token: await linkToken(owner, kind), password: PASSWORD }),
    stored(owner),
  ],
];

const onOrder = (status: "unpaid" | "cancelled" | "paid" | "shipped", fields = (_: Order) => ({})): Row => [
  adminOnly,
  async () => {
    const id = await orderOf(await account());
    if (status === "cancelled") await cancelOrders([id], "test");
    else if (status !== "unpaid") await markPaid(await readOrder({ id }), "test");
    if (status === "shipped")
      await shipOrders([{ orderId: id, parcel: { carrier: "Air", trackingNumber: "2" } }], "test");
    return [
      [form({ id, ...fields(await readOrder({ id })) })],
      () => Promise.all([storedOrder(id)(), paymentsOf(id)]),
    ];
  },
];

const onDraft = (sent: (saleId: number, itemId: number) => unknown): Row => [
  adminOnly,
  async () => {
    const { id, listings } = await makeDraft();
    return [
      [await sent(id, listings[0].items[0].itemId)],
      () => Promise.all([readSale(id), saleDb().sale.count()]),
    ];
  },
];

const onShopper = (fields = {}): Row => [
  adminOnly,
  async () => {
    const shopper = await account();
    const links = () => shopDb().accountLink.count({ where: { userId: shopper.id } });
    return [[form({ id: shopper.id, ...fields })], () => Promise.all([stored(shopper)(), links()])];
  },
];

const parcel = ({ id }: Order) => ({ carrier: "Post", [`tracking-${id}`]: 1 });
const keys = () => shopDb().apiKey.findMany();
const goods = () => shopDb().goods.findMany();

/** By folder under app/[locale], and name. */
export const ACTION_ROWS: Record<string, Row> = {
  "(store)/register registerAction": [
    anyone,
    () => [
      [{}, form({ email: `${randomUUID()}@shop.example`, password: PASSWORD })],
      () => shopDb().user.count(),
    ],
  ],
  "(store)/login logInAction": [anyoneUnlessBlocked, (owner) => withPassword(owner, { password: PASSWORD })],
  "(store)/forgot askForResetAction": [anyoneUnlessBlocked, (owner) => [accountForm(owner), mailTo(owner)]],
  "(store)/reset resetPasswordAction": withLink("reset"),
  "(store)/verify verifyEmailAction": [
    anyoneUnlessBlocked,
    async (owner) => withPassword(owner, { token: await linkToken(owner, "verify"), password: PASSWORD }),
  ],
  "(store)/verify askForVerificationAction": [ownerOnly, (owner) => [accountForm(owner), mailTo(owner)]],
  "(store)/account saveProfileAction": [
    ownerOnly,
    (owner) => [accountForm(owner, { nickname: "New" }), stored(owner)],
  ],
  "(store)/account saveAddressAction": [
    ownerOnly,
    (owner) => [accountForm(owner, { ...DEMO_ADDRESS, city: "Elsewhere" }), stored(owner)],
  ],
  // Nobody, in a shop that sends mail: there a new email needs its code.
  "(store)/account changeEmailAction": [
    (stage) => ({ ...ownerOnly(stage), admits: [] }),
    (owner) => [accountForm(owner, { email: `${randomUUID()}@shop.example` }), stored(owner)],
  ],
  "(store)/account changePasswordAction": [
    ownerOnly,
    (owner) => withPassword(owner, { currentPassword: PASSWORD, newPassword: "a new password" }),
  ],
  "(store)/account logOutAction": [
    ownerEvenBlocked,
    (owner) => [accountForm(owner), async () => (await me(shop.url(), owner)).user?.id],
  ],
  "admin/orders recordOwedAction": onOrder("cancelled"),
  "admin/orders markPaidAction": onOrder("unpaid"),
  "admin/orders cancelAction": onOrder("unpaid"),
  "admin/orders shipAction": onOrder("paid", parcel),
  "admin/orders correctParcelAction": onOrder("shipped", parcel),
  "admin/orders refundAction": onOrder("paid", (order) => ({
    ...{ by: "lines", units: "restock", version: refundVersion(order) },
    [`quantity-${order.id}`]: 1,
  })),
  "admin/orders collectAction": [
    adminOnly,
    async () => {
      const id = await orderOf(await account());
      await saleDb().order.updateMany({ where: { id }, data: { shipTo: null, pickupPlace: "The shop" } });
      await markPaid(await readOrder({ id }), "test");
      return [[form({ id })], storedOrder(id)];
    },
  ],
  "admin/orders decideRefundAction": [
    adminOnly,
    async () => {
      const id = await orderOf(await account());
      await markPaid(await readOrder({ id }), "test");
      await refundOrder(id, {}, { restock: true, actor: "test" });
      const refundId = (await paymentsOf(id))[0].refunds[0].id;
      return [[form({ id, refundId, decision: "handBack" })], () => paymentsOf(id)];
    },
  ],
  "admin/orders cancelReservationAction": [
    adminOnly,
    async () => {
      const id = await holdOf(await account());
      return [[form({ id })], storedHold(id)];
    },
  ],
  "admin/sales saveSaleAction": onDraft(async (id) =>
    form({ sale: JSON.stringify({ ...(await openedForm(id)), name: "Renamed" }) }),
  ),
  "admin/sales changeStatusAction": onDraft((saleId) => ({ saleId, change: "enable" })),
  "admin/sales changeStockAction": onDraft((saleId, itemId) => ({
    saleId,
    itemId,
    listedBefore: 100,
    difference: "1",
    reason: "Recount",
  })),
  "admin/sales duplicateSaleAction": onDraft(async (saleId) => ({
    saleId,
    timeZone: (await settings()).timeZone,
    slots: [NOW_ON],
  })),
  "admin/sales/[saleId]/review actOnGroupAction": [
    adminOnly,
    async () => {
      const buyer = await account();
      const id = await holdOf(buyer);
      return [[form({ saleId: props.sale.id, action: "cancel", accounts: `${buyer.id}:0` })], storedHold(id)];
    },
  ],
  "admin/goods saveGoodsAction": [
    adminOnly,
    async () => [
      [form({ name: "Lamp", price: 49, currency: (await settings()).currency, row: 0, "stock.0": 1 })],
      goods,
    ],
  ],
  "admin/goods archiveGoodsAction": [
    adminOnly,
    async () => [[form({ id: (await makeGoods([1])).id, archived: true })], goods],
  ],
  "admin/goods uploadPictureAction": [
    adminOnly,
    async () => [[form({ picture: new Blob([await png("blue")]) })], () => shopDb().image.count()],
  ],
  "admin/shoppers blockShopperAction": onShopper({ blocked: true }),
  "admin/shoppers letThroughAction": onShopper({ ownHousehold: true }),
  "admin/reset-link makeResetLinkAction": onShopper(),
  "admin/keys createKeyAction": [adminOnly, () => [[form({ name: "Mine" })], keys]],
  "admin/keys revokeKeyAction": [
    adminOnly,
    async () => {
      await createApiKey("Spare", "test");
      return [[form({ id: (await keys()).find(({ name }) => name === "Spare").id })], keys];
    },
  ],
  "admin/settings saveSettingsAction": [
    adminOnly,
    async () => {
      const read = () => settings({ fresh: true });
      const saved = await read();
      return [[form({ ...saved, version: versionOf(saved), name: "Renamed" })], read];
    },
  ],
  "admin/settings/delivery saveDeliveryAction": [
    adminOnly,
    async () => {
      const read = () => settings({ fresh: true });
      const fields = { [`price-${OTHER_COUNTRIES}`]: 5, pickupPlace: randomUUID() };
      return [[form({ ...fields, version: versionOf(await read()) })], read];
    },
  ],
  "admin/settings/login saveLoginSettingsAction": [
    adminOnly,
    async () => {
      const read = () => settings({ fresh: true });
      const saved = await read();
      return [[form({ version: versionOf(saved), smsCountries: "", smsPerDay: saved.smsPerDay + 1 })], read];
    },
  ],
  "admin/health runAuditAction": [adminOnly, () => [[form({})], auditState]],
  "admin/health sendTestMailAction": [adminOnly, (owner) => [[form({})], mailTo(owner)]],
};
