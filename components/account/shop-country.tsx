"use client";

import { createContext, type ReactNode, use } from "react";

const Context = createContext("");

/** Tells the address forms inside which country to start with. */
export function ShopCountry({ code, children }: { code: string; children: ReactNode }): ReactNode {
  return <Context value={code}>{children}</Context>;
}

export function useShopCountry(): string {
  return use(Context);
}
