import NextLink from "next/link";
import { useLocale } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { wrapText } from "./wrap-text";

export type LinkProps = Omit<ComponentProps<typeof NextLink>, "href" | "prefetch"> & {
  /** A path without the language, such as "/orders". */
  href: string;
};

/** Never prefetches: a crowd's browsers would each ask for every page that is linked. */
export function Link({ href, children, ...props }: LinkProps): ReactNode {
  return (
    <NextLink href={`/${useLocale()}${href.replace(/^\/(?=$|[?#])/, "")}`} prefetch={false} {...props}>
      {wrapText(children)}
    </NextLink>
  );
}
