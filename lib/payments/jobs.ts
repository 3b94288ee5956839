import { config } from "@/lib/platform/config";
import type { Job } from "@/lib/platform/job";
import { pollCheckouts } from "./stripe/follow-checkouts";
import { sendRefunds } from "./stripe/send-refunds";

function stripeJob(name: string, run: () => Promise<void>): Job {
  return { name, everyMs: 1000, run: () => (config().STRIPE_SECRET_KEY ? run() : undefined) };
}

export const paymentJobs: Job[] = [
  stripeJob("Stripe sessions", pollCheckouts),
  stripeJob("Stripe refunds", sendRefunds),
];
