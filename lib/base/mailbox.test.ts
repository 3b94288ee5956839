import { expect, test } from "vitest";
import { mailboxOf } from "./mailbox";

test.each([
  ["a.n.na+drop+2@googlemail.com", "anna@gmail.com"],
  ["anna+x@outlook.com", "anna@outlook.com"],
  ["anna+x@me.com", "anna@icloud.com"],
  ["an_n-a.+x@pm.me", "anna@protonmail.com"],
  ["an-na@ya.ru", "an.na@yandex.com"],
  ["shop@anna.fastmail.com", "anna@fastmail.com"],
])("%s is the mailbox of %s", (alias, email) => expect(mailboxOf(alias)).toBe(mailboxOf(email)));

test.each([
  ["a.b@company.example", "ab@company.example"],
  ["a+b@company.example", "a@company.example"],
  ["a.b@outlook.com", "ab@outlook.com"],
  ["a.b@icloud.com", "ab@icloud.com"],
  ["anna@hotmail.com", "anna@outlook.com"],
  ["anna-b@yahoo.com", "anna@yahoo.com"],
  ["anna@gmail.com.example", "anna@gmail.com"],
  ["+a@gmail.com", "+b@gmail.com"],
])("%s is not the mailbox of %s", (other, email) => expect(mailboxOf(other)).not.toBe(mailboxOf(email)));
