"use client";

import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { MAX_VARIANTS, UNLIMITED_STOCK, type Variant } from "@/lib/catalog/goods";
import { FormInput } from "./admin-form";

export type ClaimedVariant = Variant & { claimed: number };

/** `key` is in the names of the row's fields, so that a problem stays with its row when another is removed. */
type Row = { key: number; saved?: ClaimedVariant };

type RowProps = { row: Row; position: number; onRemove?: () => void };

function VariantRow({ row: { key, saved }, position, onRemove }: RowProps): ReactNode {
  const t = useTranslations("admin.goods.variants");
  const wasUnlimited = saved?.stock === UNLIMITED_STOCK;
  const [unlimited, setUnlimited] = useState(wasUnlimited);
  return (
    <fieldset
      aria-label={t("row", { position })}
      className="grid min-w-0 grid-cols-2 items-start gap-x-3 gap-y-2 border-t py-4 sm:grid-cols-3"
    >
      <input type="hidden" name="row" value={key} />
      <input type="hidden" name={`id.${key}`} value={saved?.id ?? ""} />
      <FormInput
        name={`label.${key}`}
        label={t("label")}
        placeholder={t(onRemove ? "labelExample" : "optional")}
        defaultValue={saved?.label}
        className="max-sm:col-span-2"
      />
      <FormInput name={`sku.${key}`} label={t("sku")} placeholder={t("optional")} defaultValue={saved?.sku} />
      <FormInput
        name={`stock.${key}`}
        label={t("stock")}
        inputMode="numeric"
        disabled={unlimited}
        placeholder={unlimited ? "∞" : undefined}
        defaultValue={wasUnlimited ? "" : saved?.stock}
      />
      <div className="col-span-full flex flex-wrap items-center gap-x-4 text-sm">
        <label className="flex min-h-9 items-center gap-2">
          <input
            type="checkbox"
            name={`unlimited.${key}`}
            className="size-4"
            checked={unlimited}
            onChange={(event) => setUnlimited(event.currentTarget.checked)}
          />
          <span>{t("unlimited")}</span>
        </label>
        {saved && saved.claimed > 0 && (
          <span className="text-muted">{t("claimed", { units: saved.claimed })}</span>
        )}
        {onRemove && (
          <Button variant="ghost" size="sm" className="-mr-3 ml-auto" onClick={onRemove}>
            <Trash2 />
            {t("remove")}
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function VariantFields({ saved }: { saved: ClaimedVariant[] }): ReactNode {
  const t = useTranslations("admin.goods.variants");
  const [rows, setRows] = useState<Row[]>(
    saved.length > 0 ? saved.map((variant, key) => ({ key, saved: variant })) : [{ key: 0 }],
  );
  const [nextKey, setNextKey] = useState(rows.length);
  const add = (): void => {
    setRows([...rows, { key: nextKey }]);
    setNextKey(nextKey + 1);
  };
  return (
    <>
      <p className="-mt-2 mb-4 text-muted text-sm">{t("hint")}</p>
      {rows.map((row, index) => (
        <VariantRow
          key={row.key}
          row={row}
          position={index + 1}
          onRemove={rows.length > 1 ? () => setRows(rows.filter((other) => other !== row)) : undefined}
        />
      ))}
      <Button variant="secondary" size="sm" disabled={rows.length >= MAX_VARIANTS} onClick={add}>
        <Plus />
        {t("add")}
      </Button>
    </>
  );
}
