import type { Check } from "./check";

export const PAYMENT_CHECKS: Check[] = [];
