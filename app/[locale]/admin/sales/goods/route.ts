import { listQuery } from "@/app/[locale]/admin/list-query";
import { adminJson } from "@/app/[locale]/admin/sales/json-route";
import { searchListableGoods } from "@/lib/sales/read/listable-goods";

export function GET(request: Request): Promise<Response> {
  return adminJson(async () => {
    const searchParams = Promise.resolve(Object.fromEntries(new URL(request.url).searchParams));
    return searchListableGoods((await listQuery({ searchParams }, ["all"])).q);
  });
}
