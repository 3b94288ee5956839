import { useTranslations } from "next-intl";
import { type FormEvent, useEffect, useRef, useState, useTransition } from "react";
import { newFormKey } from "@/components/admin/form-key";
import { isConfirmed } from "@/components/admin/question-dialog";
import type { FieldProblem } from "@/lib/base/field-reader";
import type { Answer, FormProblem, FormProblems } from "@/lib/sales/edit/form/sale-form";
import type { SaleWarning } from "@/lib/sales/edit/sale-warnings";

/** Always the same object, so that memoised fields are not drawn again. */
const NO_PROBLEMS: FormProblems = {};

function isFieldProblem(problem: FormProblem): problem is FieldProblem {
  return problem.code.includes(".");
}

/** The messages are typed, so a problem that has none does not compile. */
export function useProblemText(): (problem: FormProblem | undefined) => string | undefined {
  const t = useTranslations();
  return (problem) => {
    if (!problem) return undefined;
    if (isFieldProblem(problem)) return t(`admin.${problem.code}`, problem.values);
    if (problem.code === "logged-out") return t("admin.problem.loggedOut");
    return t(`adminSales.problem.${problem.code}`, {
      units: "units" in problem ? problem.units : 0,
      minimum: "minimum" in problem ? problem.minimum : "",
      kind: "kind" in problem ? problem.kind : "",
      row: "row" in problem ? problem.row : 0,
      text: "text" in problem ? problem.text : "",
    });
  };
}

type Sending = {
  problems: FormProblems;
  /** What the admin must agree to before the form goes through. */
  warnings?: SaleWarning[];
  dismissWarnings: () => void;
  pending: boolean;
  onSubmit: (event: FormEvent<HTMLFormElement>) => void;
};

/** `button` is the value of the one that was pressed. */
type Try = { button: string; formKey: string; confirmed: boolean };

/** Sends a form by hand, so that what was typed outlasts a refusal, a lost connection or a login that ran out. */
export function useSend<T extends Answer>(
  send: (sent: Try) => Promise<T>,
  onAnswer: (answer: T) => void,
): Sending {
  const [last, setLast] = useState<Answer>({});
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  const formKey = useRef<string>(undefined);

  useEffect(() => {
    if (last.problems) form.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [last]);

  const onSubmit: Sending["onSubmit"] = (event) => {
    event.preventDefault();
    if (pending) return;
    form.current = event.currentTarget;
    formKey.current ??= newFormKey();
    const button = (event.nativeEvent as SubmitEvent).submitter?.getAttribute("value") ?? "";
    const sent = { button, formKey: formKey.current, confirmed: isConfirmed(event) };
    startTransition(async () => {
      const answer = await send(sent).catch(() => undefined);
      setLast(answer ?? { problems: { form: { code: "unreachable" } } });
      // Without a login, reading the page again would lead away from it.
      if (!answer || answer.warnings || answer.problems?.form?.code === "logged-out") return;
      // Stays pending until the next page shows, or a second click would send the form again.
      startTransition(() => onAnswer(answer));
    });
  };
  const dismissWarnings = (): void => setLast((shown) => (shown.warnings ? {} : shown));
  return {
    problems: last.problems ?? NO_PROBLEMS,
    warnings: last.warnings,
    dismissWarnings,
    pending,
    onSubmit,
  };
}
