import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Picture } from "@/components/ui/picture";

type Props = {
  image: string;
  title: string;
  subtitle: string;
  detail: string;
  /** On a phone the picture goes beside the title, which leaves the first screen to buying. */
  compact?: boolean;
  children: ReactNode;
};

/** The page of goods or of a listing. */
export function ProductLayout({ image, title, subtitle, detail, compact, children }: Props): ReactNode {
  const t = useTranslations("store");
  const columns = compact ? "grid-cols-[30%_minmax(0,1fr)]" : "grid-cols-1";
  return (
    <article
      className={`grid items-start gap-4 md:grid-cols-2 md:grid-rows-[auto_1fr] md:gap-x-8 md:gap-y-5 lg:gap-x-14 ${columns}`}
    >
      <Picture
        eager
        src={image}
        alt={title}
        className={`rounded-card border md:sticky md:top-6 md:row-span-2 ${compact ? "" : "max-md:mx-auto max-md:w-[min(100%,40vh)]"}`}
      />
      <header className="min-w-0 self-center">
        <h1 className={`text-title ${compact ? "max-md:text-xl" : ""}`}>{title}</h1>
        {subtitle && <p className="mt-1.5 text-muted max-md:text-sm">{subtitle}</p>}
      </header>
      <div className="min-w-0 space-y-4 max-md:col-span-full md:space-y-5">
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
