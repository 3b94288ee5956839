import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, type RefObject, useEffect, useId, useRef } from "react";
import { Button } from "./button";

type Props = {
  title: string;
  wide?: boolean;
  ref?: RefObject<HTMLDialogElement | null>;
  onClose: () => void;
  children: ReactNode;
};

/** A form over the shopper's page. It opens when it is rendered, with the focus in its first field. */
export function FormDialog({ title, wide, ref, onClose, children }: Props): ReactNode {
  const t = useTranslations("common");
  const titleId = useId();
  const own = useRef<HTMLDialogElement>(null);
  const dialog = ref ?? own;

  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, [dialog]);

  return (
    // At the top, clear of a phone's keyboard and of the buy button, which a late tap must not hit.
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className={`mx-auto mt-4 rounded-card bg-surface p-5 text-ink shadow-raised backdrop:bg-ink/40 sm:p-6 ${wide ? "w-[min(36rem,100vw-2rem)]" : "w-[min(28rem,100vw-2rem)] sm:mt-24"}`}
    >
      <div className="flex flex-col gap-4">
        <div className="flex items-center justify-between gap-3">
          <h2 id={titleId} className="text-heading">
            {title}
          </h2>
          <Button
            variant="ghost"
            aria-label={t("close")}
            className="-m-3"
            onClick={() => dialog.current?.close()}
          >
            <X />
          </Button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
