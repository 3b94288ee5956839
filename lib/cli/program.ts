import { basename } from "node:path";

/** The program as its user types it. A checkout runs it through its scripts. */
export const PROGRAM = basename(process.argv[1] ?? "").startsWith("seckill")
  ? "seckill"
  : "npm run -s seckill --";
