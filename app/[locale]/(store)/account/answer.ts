import { cookies } from "next/headers";
import { z } from "zod";
import { clientAddress, currentShopper } from "@/app/session";
import type { FormState, Problem } from "@/components/account/form-state";
import { fieldProblems } from "@/lib/accounts/fields";
import type { LoggedIn } from "@/lib/accounts/login/admit";
import { loginCookies, sourceAt } from "@/lib/accounts/login/login-cookies";
import type { Source } from "@/lib/accounts/login/login-source";
import type { Shopper } from "@/lib/accounts/shopper";
import { DEFAULT_LOCALE, LOCALES } from "@/lib/i18n/locales";
import { logTrouble } from "@/lib/platform/log";
import { toLoginWithoutScripts } from "./without-scripts";

// What the account actions share.

const MAX_ECHO_LENGTH = 1000;

export const localeField = z.enum(LOCALES).catch(DEFAULT_LOCALE);

type Work<Input> = (input: Input) => Promise<FormState>;

/** Runs `work` on a form that fits `schema`. An outage becomes a message, so that nothing typed is lost. */
export async function answer<Input>(
  form: unknown,
  schema: z.ZodType<Input>,
  work: Work<Input>,
): Promise<FormState> {
  const fields = form instanceof FormData ? Object.fromEntries(form) : {};
  const { data, error } = schema.safeParse(fields);
  const state: FormState = error
    ? { problems: fieldProblems(error) }
    : await work(data).catch((fault) => {
        logTrouble("An account form could not be handled", fault);
        return refusal({ refused: "busy" });
      });
  if (state.saved) return state;
  const typed = Object.entries(fields).flatMap(([name, value]) =>
    typeof value === "string" && !/password|solution|^\$/i.test(name)
      ? [[name, value.slice(0, MAX_ECHO_LENGTH)]]
      : [],
  );
  return { ...state, typed: Object.fromEntries(typed) };
}

/** The same, for a shopper who is logged in and not blocked. */
export async function answerShopper<Input>(
  form: unknown,
  schema: z.ZodType<Input>,
  work: (shopper: Shopper, input: Input) => Promise<FormState>,
): Promise<FormState> {
  const state = await answer(form, z.unknown(), async (fields) => {
    const shopper = await currentShopper();
    if (!shopper || shopper.blocked) return refusal({ refused: shopper ? "blocked" : "loggedOut" });
    const { data, error } = schema.safeParse(fields);
    return error ? { problems: fieldProblems(error) } : work(shopper, data);
  });
  if (state.refusal?.code === "loggedOut") await toLoginWithoutScripts();
  return state;
}

export function refusal({ refused, waitMs }: { refused: Problem["code"]; waitMs?: number }): FormState {
  return { refusal: { code: refused, limit: waitMs && Math.ceil(waitMs / 60_000) } };
}

export async function requestSource(): Promise<Source> {
  const jar = await cookies();
  return sourceAt(await clientAddress(), (name) => jar.get(name)?.value);
}

export async function keepLogin(loggedIn: LoggedIn): Promise<FormState> {
  const jar = await cookies();
  for (const cookie of loginCookies(loggedIn)) jar.set(cookie);
  return { saved: true };
}
