import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Picture } from "@/components/ui/picture";

type Props = { image: string; title: string; subtitle: string; detail: string; children: ReactNode };

/** The page of goods or of a listing. */
export function ProductLayout({ image, title, subtitle, detail, children }: Props): ReactNode {
  const t = useTranslations("store");
  return (
    <article className="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8 lg:gap-14">
      <Picture
        eager
        src={image}
        alt={title}
        className="rounded-card border max-md:mx-auto max-md:w-[min(100%,28svh)] md:sticky md:top-6"
      />
      <div className="min-w-0 space-y-4 md:space-y-5">
        <header>
          <h1 className="text-title">{title}</h1>
          {subtitle && <p className="mt-1.5 text-muted">{subtitle}</p>}
        </header>
        {children}
        {detail && (
          <section className="border-t pt-5">
            <h2 className="text-heading">{t("details")}</h2>
            <p className="mt-2 whitespace-pre-line text-muted leading-relaxed">{detail}</p>
          </section>
        )}
      </div>
    </article>
  );
}
