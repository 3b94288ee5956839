import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { Messages } from "@/lib/i18n/messages";

/** The `generateMetadata` of a page in one of the sidebar's sections. */
export function titled(section: keyof Messages["admin"]["nav"]): () => Promise<Metadata> {
  return async () => ({ title: (await getTranslations("admin.nav"))(section) });
}
