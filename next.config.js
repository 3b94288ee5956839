import createNextIntlPlugin from "next-intl/plugin";

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // npm test checks the types, once.
  typescript: { ignoreBuildErrors: true },
  // Pictures are resized when they are uploaded.
  images: { unoptimized: true },
  // Loaded from node_modules, so that pages and the front server share one copy.
  serverExternalPackages: [
    "@prisma/adapter-mariadb",
    "ioredis",
    "mysql2",
    "nodemailer",
    "piscina",
    "prom-client",
    "stripe",
  ],
  experimental: { serverActions: { bodySizeLimit: "26mb" } },
};

export default createNextIntlPlugin("./app/i18n-request.ts")(config);
