import type { Item } from "@/lib/sales/sale";

export function itemName({ title, label }: Pick<Item, "title" | "label">): string {
  return label ? `${title} · ${label}` : title;
}
