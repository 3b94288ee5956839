import { LoaderCircle, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { AccountForm } from "@/components/account/account-form";
import { AddressFields } from "@/components/account/address-fields";
import type { FormState, Problem } from "@/components/account/form-state";
import { useDraft } from "@/components/checkout/use-draft";
import { useMe } from "@/components/me/me-provider";
import { getJson, usePoll } from "@/components/me/use-poll";
import { callShop } from "@/components/payments/call-shop";
import { Button } from "@/components/ui/button";
import type { Address } from "@/lib/base/address";
import type { AccountAddressAnswer, MeAnswer, MeUser } from "@/lib/base/wire";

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
  const { me, refreshMe } = useMe();
  const form = useRef<HTMLFormElement | null>(null);
  const { read, forget } = useDraft(`address.${userId}`, form);
  const [saved, setSaved] = useState(false);
  const [meAtSave, setMeAtSave] = useState<MeAnswer>();
  if (saved && me && !meAtSave) setMeAtSave(me);

  // Only once the page knows of the address, or its button would ask for one again.
  const isKnown = meAtSave !== undefined && me !== meAtSave;
  const finish = useEffectEvent(onSaved);
  useEffect(() => {
    if (isKnown) finish();
  }, [isKnown]);

  async function save(_: FormState, fields: FormData): Promise<FormState> {
    const { answer } = await callShop<AccountAddressAnswer>(ROUTE, { address: Object.fromEntries(fields) });
    if (answer.code === "OK") {
      forget();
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
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [stored, setStored] = useState<{ address: Address | null } | undefined>(
    user.hasAddress ? undefined : { address: null },
  );
  usePoll(stored ? null : ROUTE, async (stale) => {
    const answer = await getJson<{ address: Address | null }>(ROUTE);
    if (!stale.aborted) setStored(answer);
    return undefined;
  });
  useEffect(() => dialog.current?.showModal(), []);
  const finish = (): void => {
    // First, since nothing behind a modal dialog can take the focus.
    dialog.current?.close();
    onSaved();
  };

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className="mx-auto mt-4 w-[min(36rem,100vw-2rem)] rounded-card bg-surface p-5 text-ink shadow-raised backdrop:bg-ink/40 sm:p-6"
    >
      <div className="flex items-center justify-between gap-3">
        <h2 id={titleId} className="text-heading">
          {t("title")}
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
      <p className="mt-2 mb-4 text-muted text-sm">{t("why")}</p>
      {stored ? (
        <AddressForm userId={user.id} address={stored.address} onSaved={finish} />
      ) : (
        <LoaderCircle className="mx-auto my-8 size-6 motion-safe:animate-spin" />
      )}
    </dialog>
  );
}
