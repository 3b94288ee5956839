import type { Check } from "./check";

export const LINE_CHECKS: Check[] = [];
