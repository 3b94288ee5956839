import { adminJson } from "@/app/[locale]/admin/sales/json-route";
import { parseId } from "@/lib/base/bounds";
import { reportOn } from "@/lib/sales/read/sale-report";
import { readSale } from "@/lib/sales/sale-store";

export function GET(_: Request, { params }: { params: Promise<{ saleId: string }> }): Promise<Response> {
  return adminJson(async () => {
    const saleId = parseId((await params).saleId);
    const sale = saleId === undefined ? undefined : await readSale(saleId);
    return sale && reportOn(sale);
  });
}
