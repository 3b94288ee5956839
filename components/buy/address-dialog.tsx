import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { AccountForm } from "@/components/account/account-form";
import { AddressFields } from "@/components/account/address-fields";
import type { FormState, Problem } from "@/components/account/form-state";
import { useDraft } from "@/components/checkout/use-draft";
import { useMe } from "@/components/me/me-provider";
import { getJson, usePoll } from "@/components/me/use-poll";
import { callShop } from "@/components/shell/call-shop";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Address } from "@/lib/base/address";
import type { AccountAddressAnswer, MeUser } from "@/lib/base/wire";

const ROUTE = "/api/account/address";

const PROBLEMS: Record<string, Problem["code"]> = {
  LOGIN_REQUIRED: "loggedOut",
  FORBIDDEN: "blocked",
  RATE_LIMITED: "busy",
  BUSY: "busy",
};

type FormProps = { userId: number; address: Address | null; onSaved: () => void };

function AddressForm({ userId, address, onSaved }: FormProps): ReactNode {
  const t = useTranslations("account.address");
  const { refreshMe, isRefreshing } = useMe();
  const form = useRef<HTMLFormElement | null>(null);
  const { read, forget } = useDraft(`address.${userId}`, form);
  const [saved, setSaved] = useState(false);

  // Only once the page knows of the address, or its button would ask for one again.
  const isKnown = saved && !isRefreshing;
  const finish = useEffectEvent(onSaved);
  useEffect(() => {
    if (isKnown) finish();
  }, [isKnown]);

  async function save(_: FormState, fields: FormData): Promise<FormState> {
    const { answer } = await callShop<AccountAddressAnswer>(ROUTE, { address: Object.fromEntries(fields) });
    if (answer.code === "OK") {
      forget();
      refreshMe();
      setSaved(true);
      return { saved: true };
    }
    // The page then offers the login, and comes back to what was typed.
    if (answer.code === "LOGIN_REQUIRED") refreshMe();
    if ("problems" in answer) return { problems: answer.problems as FormState["problems"] };
    return { refusal: { code: PROBLEMS[answer.code] ?? "unreachable" } };
  }

  return (
    <AccountForm prominent submit={t("submit")} saved={t("saved")} action={save}>
      <div
        onChange={read}
        ref={(fields) => {
          form.current = fields?.closest("form") ?? null;
        }}
      >
        <AddressFields address={address} />
      </div>
    </AccountForm>
  );
}

type Props = { user: MeUser; onSaved: () => void; onClose: () => void };

/** Needs the `account` and `store` messages. Saves the account's address, and enters nothing. */
export function AddressDialog({ user, onSaved, onClose }: Props): ReactNode {
  const t = useTranslations("store.address");
  const dialog = useRef<HTMLDialogElement>(null);
  const [stored, setStored] = useState<{ address: Address | null } | undefined>(
    user.hasAddress ? undefined : { address: null },
  );
  usePoll(stored ? null : ROUTE, async (stale) => {
    const answer = await getJson<{ address: Address | null }>(ROUTE);
    if (!stale.aborted) setStored(answer);
    return undefined;
  });
  const finish = (): void => {
    // First, since nothing behind a modal dialog can take the focus.
    dialog.current?.close();
    onSaved();
  };

  return (
    <FormDialog wide ref={dialog} title={t("title")} onClose={onClose}>
      <p className="text-muted text-sm">{t("why")}</p>
      {stored ? (
        <AddressForm userId={user.id} address={stored.address} onSaved={finish} />
      ) : (
        <LoaderCircle className="mx-auto my-8 size-6 motion-safe:animate-spin" />
      )}
    </FormDialog>
  );
}
