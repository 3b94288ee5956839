import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Picture } from "@/components/ui/picture";
import type { MyOrder } from "@/lib/orders/my-orders";

/** What was ordered. Its link covers the nearest positioned box. */
export function OrderItem({ order, href }: { order: MyOrder; href: string }): ReactNode {
  const t = useTranslations("orders");
  const { image, title, label } = order.item;
  return (
    <div className="flex min-w-0 items-center gap-4">
      <Picture src={image} className="size-18 rounded-control" />
      <div className="min-w-0">
        <Link href={href} className="line-clamp-2 font-semibold after:absolute after:inset-0">
          {title}
        </Link>
        <p className="mt-0.5 text-muted text-sm">
          {[label, t("quantity", { count: order.quantity })].filter(Boolean).join(" · ")}
        </p>
      </div>
    </div>
  );
}
