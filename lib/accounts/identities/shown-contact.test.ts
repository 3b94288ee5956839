import { expect, test } from "vitest";
import { normalizeEmail } from "@/lib/base/email";
import { shownContact } from "./shown-contact";

test.each(["anna@müller.example", "xn--a@shop.example", "+12025550100"])(
  "%s is shown as it was typed",
  (typed) => {
    expect(shownContact(normalizeEmail(typed))).toBe(typed);
  },
);
