import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { useHydrated } from "@/components/ui/use-hydrated";

type Props<Row> = {
  /** The field that lists the rows' keys. */
  name: string;
  initial: Row[];
  title: (number: number) => string;
  add: string;
  /** A row that was just added has no values. */
  children: (key: string, row?: Row) => ReactNode;
};

/** Rows of a form that can be added and removed. A key is never used twice, so an error stays with its row. */
export function RowList<Row>({ name, initial, title, add, children }: Props<Row>): ReactNode {
  const t = useTranslations("admin.delivery");
  const hydrated = useHydrated();
  const [keys, setKeys] = useState([...initial.keys()]);
  const nextKey = useRef(initial.length);
  return (
    <div className="space-y-3">
      {keys.map((key, index) => (
        <fieldset key={key} aria-label={title(index + 1)} className="min-w-0 rounded-control border p-4 pt-2">
          <input type="hidden" name={name} value={key} />
          <div className="-mr-2 flex items-center justify-between">
            <h3 className="font-semibold text-sm">{title(index + 1)}</h3>
            <Button
              variant="ghost"
              size="sm"
              disabled={!hydrated}
              aria-label={t("remove", { name: title(index + 1) })}
              onClick={() => setKeys(keys.filter((other) => other !== key))}
            >
              <Trash2 />
            </Button>
          </div>
          {children(String(key), initial[key])}
        </fieldset>
      ))}
      <Button
        variant="secondary"
        size="sm"
        disabled={!hydrated}
        onClick={() => setKeys([...keys, nextKey.current++])}
      >
        <Plus />
        {add}
      </Button>
    </div>
  );
}
