"use client";

// One script for both pages. They share most of their code, which would otherwise be sent with each.
export { OrderShell } from "@/components/orders/order-shell";
export { CheckoutShell } from "./checkout-shell";
