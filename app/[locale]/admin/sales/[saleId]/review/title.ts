import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";

/** It runs for any visitor, so it names no sale. */
export async function reviewMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("adminReview"))("title") };
}
