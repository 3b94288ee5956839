import { OperatorError } from "@/lib/base/operator-error";
import { tlsMode, withParameters } from "./url";

export const KEY_NEEDED = "PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED";
export const NO_TLS = "HANDSHAKE_NO_SSL_SUPPORT";

/** `cert` is the certificate that is for another name. */
type Fault = { code?: string; message?: string; cert?: unknown };

/** The URL with these changes, fit to be shown. */
function suggest(text: string, parameters: Record<string, string>): string {
  const url = new URL(withParameters(text, parameters));
  if (url.password) url.password = "PASSWORD";
  return `\n  ${url.href}\n`;
}

function advice({ code, message, cert }: Fault, url: string, setting: string): string {
  const verified = suggest(url, { "ssl-mode": "VERIFY_CA", "ssl-ca": "FILE" });
  const unverified = suggest(url, { "ssl-mode": "REQUIRED" });
  switch (code) {
    case KEY_NEEDED:
      return (
        "without TLS, this user's login needs the server's public key, whenever MySQL has restarted.\n" +
        `Turn TLS on at the server, with FILE a copy of its ca.pem, and set ${setting} to${verified}` +
        `Or, with FILE a copy of its public_key.pem:${suggest(url, { "server-public-key-path": "FILE" })}` +
        `Or, only on a network that you trust:${suggest(url, { "get-server-public-key": "true" })}`
      );
    case NO_TLS:
      return `it offers no TLS. Turn that on at the server. Or, on a network that you trust, set ${setting} to${suggest(url, { "ssl-mode": "DISABLED" })}`;
    case "ER_SECURE_TRANSPORT_REQUIRED":
      return `it takes only TLS. With FILE its authority's certificate, set ${setting} to${verified}`;
    case "HANDSHAKE_SSL_ERROR":
      if (cert)
        return `${message}.\nUse a name that the certificate has. Or, if the authority in FILE signs only for your servers, set ${setting} to${verified}`;
      if (!tlsMode(url).startsWith("VERIFY"))
        return `TLS failed: ${message}.\nMend that at the server. Or, on a network that you trust, set ${setting} to${suggest(url, { "ssl-mode": "DISABLED" })}`;
      return (
        `${message}.\nWith FILE the certificate of the authority that signed the server's, set ${setting} to${suggest(url, { "ssl-ca": "FILE" })}` +
        `Or, to encrypt without checking who answers:${unverified}`
      );
    default:
      return `${message || code}. Check that it runs, and check ${setting}.`;
  }
}

/** Why MySQL cannot be reached at `url`, which came from `setting`, and the URL that would do. */
export function cannotConnect(fault: unknown, url: string, setting: string): OperatorError {
  return new OperatorError(`Cannot connect to MySQL: ${advice(fault as Fault, url, setting).trimEnd()}`);
}
