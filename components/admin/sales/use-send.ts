import { useTranslations } from "next-intl";
import { type FormEvent, useEffect, useRef, useState, useTransition } from "react";
import type { FieldProblem } from "@/lib/base/field-reader";
import type { Answer, FormProblem, FormProblems } from "@/lib/sales/edit/form/sale-form";

function isFieldProblem(problem: FormProblem): problem is FieldProblem {
  return problem.code.includes(".");
}

/** The messages are typed, so a problem that has none does not compile. */
export function useProblemText(): (problem: FormProblem | undefined) => string | undefined {
  const t = useTranslations();
  return (problem) => {
    if (!problem) return undefined;
    if (isFieldProblem(problem)) return t(`admin.${problem.code}`, problem.values);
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
  pending: boolean;
  onSubmit: (event: FormEvent<HTMLFormElement>) => void;
};

/** Sends a form by hand, so that what was typed outlasts a refusal or a lost connection. */
export function useSend<T extends Answer>(
  send: (button: string) => Promise<T>,
  onAnswer: (answer: T) => void,
): Sending {
  const [problems, setProblems] = useState<FormProblems>({});
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    if (Object.keys(problems).length > 0) form.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [problems]);

  const onSubmit: Sending["onSubmit"] = (event) => {
    event.preventDefault();
    if (pending) return;
    form.current = event.currentTarget;
    const button = (event.nativeEvent as SubmitEvent).submitter?.getAttribute("value") ?? "";
    startTransition(async () => {
      const answer = await send(button).catch(() => undefined);
      setProblems(answer ? (answer.problems ?? {}) : { form: { code: "unreachable" } });
      // Stays pending until the next page shows, or a second click would send the form again.
      if (answer) startTransition(() => onAnswer(answer));
    });
  };
  return { problems, pending, onSubmit };
}
