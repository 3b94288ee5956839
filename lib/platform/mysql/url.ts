import { readFileSync } from "node:fs";
import { connect, isIP } from "node:net";
import { checkServerIdentity } from "node:tls";
import type { PrismaMariaDb } from "@prisma/adapter-mariadb";
import type { ConnectionOptions } from "mysql2/promise";

// One reading of a MySQL URL, and the same options in the words of each driver: mysql2, and Prisma's mariadb.

/** As in MySQL's own clients. */
export type TlsMode = "DISABLED" | "PREFERRED" | "REQUIRED" | "VERIFY_CA" | "VERIFY_IDENTITY";

type MysqlAddress = {
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
  socketPath?: string;
};

type Security = {
  tls?: { ca?: string; checksCertificate: boolean; checksName: boolean };
  /** Without TLS, Oracle's login encrypts the password with the server's public key. */
  serverKey?: string;
  /** Whether that key may be taken from whoever answers. */
  asksForKey: boolean;
};

/** How MySQL's clients, Prisma and the Node drivers name the mode. */
const MODE_PARAMETERS = ["ssl-mode", "sslmode", "sslaccept", "ssl"];
const MODES = new Map<string, TlsMode>([
  ["disabled", "DISABLED"],
  ["false", "DISABLED"],
  ["preferred", "PREFERRED"],
  ["required", "REQUIRED"],
  ["accept_invalid_certs", "REQUIRED"],
  ["verify_ca", "VERIFY_CA"],
]);

function authorityFile({ searchParams: query }: URL): string | null {
  return query.get("ssl-ca") ?? query.get("sslcert");
}

/** Every other way of asking for TLS, a misspelt one too, gets all the checks. */
export function tlsMode(text: string): TlsMode {
  const url = new URL(text);
  const [named] = MODE_PARAMETERS.flatMap((name) => url.searchParams.get(name) ?? []);
  if (named !== undefined) return MODES.get(named.toLowerCase()) ?? "VERIFY_IDENTITY";
  if (url.protocol === "mysqls:" || authorityFile(url)) return "VERIFY_IDENTITY";
  return url.searchParams.has("socket") ? "DISABLED" : "PREFERRED";
}

export function withParameters(text: string, parameters: Record<string, string>): string {
  const url = new URL(text);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}

export function mysqlAddress(text: string): MysqlAddress {
  const url = new URL(text);
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || 3306),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: decodeURIComponent(url.pathname.slice(1)),
    socketPath: url.searchParams.get("socket") ?? undefined,
  };
}

export function mysqlSecurity(text: string): Security {
  const [url, mode] = [new URL(text), tlsMode(text)];
  const read = (file: string | null): string | undefined => (file ? readFileSync(file, "utf8") : undefined);
  const ca = read(authorityFile(url));
  const tls = {
    ca,
    checksCertificate: mode === "VERIFY_CA" || mode === "VERIFY_IDENTITY",
    // The public authorities sign for anybody, so with them only the name tells whose server it is.
    checksName: mode === "VERIFY_IDENTITY" || (mode === "VERIFY_CA" && !ca),
  };
  return {
    tls: mode === "DISABLED" ? undefined : tls,
    serverKey: read(url.searchParams.get("server-public-key-path")),
    asksForKey: url.searchParams.get("get-server-public-key") === "true",
  };
}

export function mysql2Options(text: string): ConnectionOptions {
  const address = mysqlAddress(text);
  const { host, port, socketPath } = address;
  const { tls, serverKey, asksForKey } = mysqlSecurity(text);
  // mysql2 tells TLS no host when that is an IP address. Node then takes the socket's, or else "localhost".
  const stream = () =>
    Object.assign(connect({ host, port, noDelay: true, keepAlive: true }), { _host: host });
  return {
    ...address,
    stream: socketPath ? undefined : stream,
    ssl: tls && { ca: tls.ca, rejectUnauthorized: tls.checksCertificate, verifyIdentity: tls.checksName },
    serverPublicKey: serverKey,
    allowPublicKeyRetrieval: asksForKey,
  };
}

type PoolOptions = Exclude<ConstructorParameters<typeof PrismaMariaDb>[0], string | { end: unknown }>;

export function poolOptions(text: string): PoolOptions {
  const address = mysqlAddress(text);
  const { tls, serverKey, asksForKey } = mysqlSecurity(text);
  const ssl = tls && {
    ca: tls.ca,
    host: address.host,
    servername: isIP(address.host) ? undefined : address.host,
    rejectUnauthorized: tls.checksCertificate,
    checkServerIdentity: tls.checksName ? checkServerIdentity : () => undefined,
  };
  return {
    ...address,
    ssl,
    cachingRsaPublicKey: serverKey,
    rsaPublicKey: serverKey,
    allowPublicKeyRetrieval: asksForKey,
  };
}
