"use server";

import { refresh } from "next/cache";
import { answerAdmin } from "@/app/[locale]/admin/answer";
import type { FormState } from "@/components/admin/form-state";
import { auditOnRequest } from "@/lib/audit/last-audit";

export async function runAuditAction(data: FormData): Promise<FormState> {
  return answerAdmin(data, async () => {
    await auditOnRequest();
    refresh();
    return {};
  });
}
