import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import type { FormState } from "@/components/account/form-state";
import { shopDb } from "@/lib/platform/mysql/db";
import { type Caller, submitForm } from "./actions";

export const PASSWORD = "correct horse";

let addresses = 0;

export function newAddress() {
  addresses++;
  return `198.19.${addresses >> 8}.${addresses & 255}`;
}

const FILES = {
  register: "register",
  logIn: "login",
  logOut: "account",
  changePassword: "account",
  saveProfile: "account",
  saveAddress: "account",
};

/** Sends one of the account forms, from a new address unless the caller has one. */
export function accountForm(
  url: string,
  form: keyof typeof FILES,
  fields: Record<string, string | Blob>,
  caller?: Caller,
) {
  const file = `(store)/${FILES[form]}/actions.ts`;
  return submitForm<FormState>(url, file, `${form}Action`, fields, { address: newAddress(), ...caller });
}

/** An account made through the form, and so with a password. */
export async function registered(url: string, password = PASSWORD) {
  const [email, address] = [`${randomUUID()}@shop.example`, newAddress()];
  const { value, cookie } = await accountForm(url, "register", { email, password }, { address });
  expect(value).toEqual({ saved: true });
  const { id } = await shopDb().user.findUniqueOrThrow({ where: { email } });
  return { id, email, password, cookie, address };
}
