import { join } from "node:path";

/** @type {import("next").NextConfig} */
export default {
  turbopack: { root: join(import.meta.dirname, "..", "..") },
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["@prisma/adapter-mariadb", "ioredis"],
  // Its answers are a few bytes long.
  compress: false,
};
