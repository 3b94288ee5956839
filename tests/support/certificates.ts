import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

/** A new authority. `file` is its own certificate, and `issue` signs one for names such as "DNS:localhost,IP:127.0.0.1". */
export function makeAuthority() {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER as string, "authority-"));
  const make = (name: string, ...more: string[]) => {
    const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
    const fixed = "req -x509 -newkey rsa:2048 -nodes -days 2".split(" ");
    execFileSync("openssl", [...fixed, "-subj", `/CN=${name}`, "-out", cert, "-keyout", key, ...more], {
      stdio: "pipe",
    });
    return { cert, key };
  };
  const own = make("authority");
  let issued = 0;
  return {
    file: own.cert,
    /** The paths of the certificate and its key. */
    issue: (names: string) =>
      make(
        `server-${++issued}`,
        ...["-CA", own.cert, "-CAkey", own.key],
        ...["-addext", `subjectAltName=${names}`, "-addext", "basicConstraints=CA:FALSE"],
      ),
  };
}
