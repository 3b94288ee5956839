import { notFound } from "next/navigation";
import { requireAdmin } from "@/app/[locale]/admin/guard";

export default async function UnknownPage(): Promise<never> {
  await requireAdmin("/admin");
  notFound();
}
