import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

/** A key or a link that is shown once, to be copied. */
export function ShownSecret({ secret, onDone }: { secret: string; onDone: () => void }): ReactNode {
  const t = useTranslations("admin.keys");
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex flex-col gap-3">
      <code translate="no" className="select-all break-all rounded-control bg-sunken p-3 text-sm">
        {secret}
      </code>
      <div className="flex justify-end gap-2">
        <Button variant="secondary" onClick={onDone}>
          {t("done")}
        </Button>
        {/* A page on plain http has no clipboard. */}
        {isSecureContext && (
          <Button onClick={() => navigator.clipboard.writeText(secret).then(() => setCopied(true))}>
            {t(copied ? "copied" : "copy")}
          </Button>
        )}
      </div>
    </div>
  );
}
