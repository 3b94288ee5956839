import { expect, test } from "vitest";
import { mysqlAddress, mysqlSecurity, tlsMode } from "./url";

test.each([
  ["mysql://u:p@db.example/shop", "PREFERRED"],
  ["mysql://u:p@localhost/shop?socket=/run/mysql.sock", "DISABLED"],
  ["mysql://u:p@db.example/shop?ssl-mode=DISABLED", "DISABLED"],
  ["mysql://u:p@db.example/shop?ssl=false", "DISABLED"],
  ["mysql://u:p@db.example/shop?ssl-mode=required", "REQUIRED"],
  ["mysql://u:p@db.example/shop?sslaccept=accept_invalid_certs", "REQUIRED"],
  ["mysql://u:p@db.example/shop?ssl-mode=VERIFY_CA", "VERIFY_CA"],
  ["mysqls://u:p@db.example/shop", "VERIFY_IDENTITY"],
  ["mysql://u:p@db.example/shop?ssl=true", "VERIFY_IDENTITY"],
  ["mysql://u:p@db.example/shop?ssl-ca=ca.pem", "VERIFY_IDENTITY"],
  ["mysql://u:p@db.example/shop?sslaccept=strict", "VERIFY_IDENTITY"],
  ["mysql://u:p@db.example/shop?ssl-mode=VERIFY_IDENTTY", "VERIFY_IDENTITY"],
])("%s is %s", (url, mode) => {
  expect(tlsMode(url)).toBe(mode);
});

test("a certificate from a public authority must have the server's name", () => {
  expect(mysqlSecurity("mysql://u:p@db.example/shop?ssl-mode=VERIFY_CA").tls.checksName).toBe(true);
});

test("a password is decoded", () => {
  expect(mysqlAddress("mysql://shop:p%40ss%2F@[::1]:3307/shop")).toMatchObject({
    host: "::1",
    port: 3307,
    password: "p@ss/",
  });
});
