import type { Job } from "@/lib/platform/job";
import { holdDraws } from "./draw";
import { offerUnits } from "./offer";
import { tellEntrants } from "./tell-entrants";

export const lineJobs: Job[] = [
  { name: "draws", everyMs: 500, run: holdDraws },
  // Reads only memory while there is nothing to offer.
  { name: "offers", everyMs: 100, run: offerUnits },
  { name: "draw news", everyMs: 2000, run: tellEntrants },
];
