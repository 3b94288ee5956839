// npm runs this before it packs, and after it installs in a checkout, which is how an install from git is built.
import { installIfStale, run } from "./tools.js";

if (!["install", "ci"].includes(process.env.npm_command ?? "")) installIfStale();
run(process.execPath, ["scripts/build.js"]);
