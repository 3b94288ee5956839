import { NextIntlClientProvider, useMessages } from "next-intl";
import type { ReactNode } from "react";
import type { Messages } from "@/lib/i18n/messages";

type Props = { namespaces?: (keyof Messages)[]; children: ReactNode };

/** Hands `common` and these namespaces, and no others, to the client components inside. For server components. */
export function ClientMessages({ namespaces = [], children }: Props): ReactNode {
  const all = useMessages();
  const messages = Object.fromEntries((["common", ...namespaces] as const).map((name) => [name, all[name]]));
  return <NextIntlClientProvider messages={messages}>{children}</NextIntlClientProvider>;
}
