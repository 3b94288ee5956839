import type { Job } from "@/lib/infra/job";

export const lineJobs: Job[] = [];
