// A stand-in for a shop's process, for tests that kill one: starts the servers of a home and prints their URLs.
import { startPrivateServers } from "@/lib/local/private-servers";

const servers = await startPrivateServers({ home: process.argv[2], mysql: true, redis: true, report() {} });
process.on("SIGINT", () => console.log("draining"));
console.log(JSON.stringify(servers));
