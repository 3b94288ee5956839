import { takeLane } from "./servers";

takeLane(Number(process.env.VITEST_POOL_ID) - 1);
