import { useTranslations } from "next-intl";
import { type ReactNode, type Ref, useId } from "react";
import { sumCounts, supplyOf } from "@/components/sale/counts";
import { useLiveSale } from "@/components/sale/live-sale";

type Props = {
  items: { itemId: number; label: string }[];
  chosenId: number | undefined;
  onChoose: (itemId: number) => void;
  ref: Ref<HTMLFieldSetElement>;
};

/** Sizes or colours. One that is gone can still be picked, to see whether it may come back. */
export function ItemPicker({ items, chosenId, onChoose, ref }: Props): ReactNode {
  const t = useTranslations("store");
  const live = useLiveSale();
  const name = useId();
  return (
    <fieldset ref={ref} className="min-w-0">
      <legend className="mb-2 font-medium text-sm">{t("option")}</legend>
      <div className="flex flex-wrap gap-2">
        {items.map(({ itemId, label }) => {
          const counts = sumCounts(live.items, [itemId]);
          // Until a draw's units are handed out, they are anybody's.
          const isOpen = live.drawing ? counts.held > 0 : live.mode !== "race" && counts.forLine > 0;
          const supply = isOpen ? "available" : supplyOf(counts);
          const look = supply === "available" ? "bg-surface" : "border-dashed text-muted line-through";
          return (
            <label
              key={itemId}
              className={`relative grid min-h-11 min-w-13 max-w-full place-items-center rounded-control border border-line-strong px-3.5 font-semibold text-sm outline-info outline-offset-2 hover:border-ink has-checked:border-ink has-checked:bg-ink has-checked:text-white has-focus-visible:outline-2 ${look}`}
            >
              <input
                type="radio"
                name={name}
                checked={itemId === chosenId}
                onChange={() => onChoose(itemId)}
                className="absolute inset-0 size-full cursor-pointer opacity-0"
              />
              <span className="wrap-anywhere py-1">{label}</span>
              {supply !== "available" && <span className="sr-only">{`, ${t(`stock.${supply}`)}`}</span>}
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
