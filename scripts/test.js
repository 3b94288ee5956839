import { installIfStale, run, runTool, say } from "./tools.js";

installIfStale();
run(process.execPath, ["scripts/build.js"]);
say("Lint");
runTool("biome", ["check", "--error-on-warnings"]);
say("Unused code");
runTool("knip", []);
say("Types");
runTool("tsc", ["--noEmit"]);
say("Unit and integration tests");
runTool("vitest", ["run"]);
say("Browser tests");
runTool("playwright", ["test"]);
