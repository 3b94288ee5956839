import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "@/lib/platform/paths";
import { newAddress } from "@/tests/support/accounts";
import { callAction } from "@/tests/support/actions";
import { ACTION_ROWS } from "./action-table";
import { changes } from "./doors";
import { setProps } from "./props";
import { account, admin, shop } from "./scene";

/** By action: each text field's name in the form, and in the manual. */
const FIELDS = {
  "(store)/register registerAction": { email: "email", password: "password", nickname: "nickname" },
  "(store)/account saveProfileAction": { nickname: "nickname" },
  "(store)/account saveAddressAction": Object.fromEntries(
    ["recipient", "phone", "region", "city", "district", "street", "street2", "postcode"].map((name) => [
      name,
      name.replace(/^street2?$/, "each street line"),
    ]),
  ),
  "admin/goods saveGoodsAction": {
    name: "goods name",
    title: "title",
    detail: "detail",
    "label.0": "variant label",
    "sku.0": "sku",
  },
  "admin/sales saveSaleAction": { name: "sale name" },
  "admin/sales changeStockAction": { reason: "reason for a stock change" },
  "admin/orders shipAction": { carrier: "carrier", tracking: "tracking number" },
  "admin/orders correctParcelAction": { carrier: "carrier", tracking: "tracking number" },
  "admin/orders cancelAction": { note: "note on an order" },
  "admin/orders refundAction": { note: "note on an order" },
  "admin/settings saveSettingsAction": { name: "shop name", paymentInstructions: "payment instructions" },
  "admin/settings/delivery saveDeliveryAction": { pickupPlace: "pickup place" },
  "admin/keys createKeyAction": { name: "api key name" },
};

function statedLength(label: string) {
  const manual = readFileSync(packagePath("docs/settings.md"), "utf8").toLowerCase().split("## limits")[1];
  for (const [, labels, limits] of manual.matchAll(/^\| (.+) \| (.+) \|$/gm)) {
    const index = labels.split("; ").indexOf(label);
    if (index >= 0) return Number(limits.split("; ")[index].replace(/^\d+ to |,/g, ""));
  }
  throw new Error(`The manual states no limit for ${label}`);
}

function fill(sent: FormData | object, name: string, length: number) {
  const text = name === "email" ? "@shop.example".padStart(length, "a") : "7".repeat(length);
  if (!(sent instanceof FormData)) sent[name] = text;
  else if (sent.has("sale"))
    sent.set("sale", JSON.stringify({ ...JSON.parse(String(sent.get("sale"))), [name]: text }));
  else sent.set(name === "tracking" ? `tracking-${sent.get("id")}` : name, text);
}

describe("every text field takes the length that the manual states, and no more", () => {
  beforeAll(setProps);

  test.for(Object.entries(FIELDS))("%s", async ([key, fields]) => {
    const [folder, action] = key.split(" ");
    const owner = folder.startsWith("admin") ? admin : await account();
    const [args, read] = await ACTION_ROWS[key][1](owner);
    const isSaved = changes(read, () =>
      callAction(shop.url(), `${folder}/actions.ts`, action, args, {
        cookie: owner.cookie,
        address: newAddress(),
      }),
    );
    const saveWithOneMoreIn = (long?: string) => {
      for (const [name, label] of Object.entries(fields))
        fill(args.at(-1), name, statedLength(label) + Number(name === long));
      return isSaved();
    };
    for (const name of Object.keys(fields)) expect(await saveWithOneMoreIn(name), name).toBe(false);
    expect(await saveWithOneMoreIn()).toBe(true);
  });
});
