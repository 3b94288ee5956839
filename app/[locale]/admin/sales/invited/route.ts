import { adminJson } from "@/app/[locale]/admin/sales/json-route";
import { parseId } from "@/lib/base/bounds";
import { previewList } from "@/lib/sales/edit/form/invited-preview";

/** Changes nothing. Not an action, behind which the form's Save would have to wait. */
export function POST(request: Request): Promise<Response> {
  return adminJson(async () => {
    const form = await request.formData().catch(() => new FormData());
    return previewList(String(form.get("list") ?? ""), {
      saleId: parseId(String(form.get("saleId"))),
      storefront: form.get("storefront") !== "false",
    });
  });
}
