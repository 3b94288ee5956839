"use client";

import { unstable_rethrow } from "next/navigation";
import { useTranslations } from "next-intl";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useRef,
  useState,
  useTransition,
} from "react";
import type { ButtonProps } from "@/components/ui/button";
import { Input, Select, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { ConfirmButton } from "./confirm-button";
import type { FormAction, FormState, Problem } from "./form-state";
import { useHydrated } from "./use-hydrated";

const FormContext = createContext<{ answer?: FormState; pending: boolean }>({ pending: false });

export function useProblemText(): (problem: Problem | undefined) => string | undefined {
  const t = useTranslations("admin");
  return (problem) => problem && t(problem.code, problem.values as never);
}

/** A lost connection becomes a refusal, so that the page stays as it is. */
export function send(action: FormAction, form: FormData): Promise<FormState> {
  return action(form).catch((error): FormState => {
    unstable_rethrow(error);
    return { refusal: { code: "problem.unreachable" } };
  });
}

type Props = { action: FormAction; onMade?: (made: string) => void; className?: string; children: ReactNode };

/** Keeps what was typed through a refusal, and puts the focus on the first field that is wrong. */
export function AdminForm({ action, onMade, className, children }: Props): ReactNode {
  const [answer, setAnswer] = useState<FormState>();
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);

  // "Saved" is untrue after the next keystroke, or a click that removes something.
  const forgetSuccess = (): void =>
    setAnswer((shown) => (shown?.problems || shown?.refusal ? shown : undefined));

  useEffect(() => {
    if (answer?.problems) form.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [answer]);

  return (
    <form
      ref={form}
      noValidate
      className={className}
      onChange={forgetSuccess}
      onClickCapture={forgetSuccess}
      onSubmit={(event) => {
        // Sent by hand, because React would empty the fields whatever the answer.
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        setAnswer(undefined);
        startTransition(async () => {
          const answered = await send(action, data);
          startTransition(() => {
            setAnswer(answered);
            if (answered.made) onMade?.(answered.made);
          });
        });
      }}
    >
      <FormContext value={{ answer, pending }}>{children}</FormContext>
    </form>
  );
}

/** Says why the form was refused, or else `saved`. */
export function FormNotice({ saved, className }: { saved?: string; className?: string }): ReactNode {
  const { answer } = use(FormContext);
  const refusal = useProblemText()(answer?.refusal);
  const text = refusal ?? (answer && !answer.problems && saved);
  return (
    text && (
      <Notice tone={refusal ? "danger" : "success"} className={className}>
        {text}
      </Notice>
    )
  );
}

export function FormSubmit({ busy, ...props }: ButtonProps & { busy?: boolean }): ReactNode {
  return <SubmitButton {...props} disabled={!useHydrated()} pending={use(FormContext).pending || busy} />;
}

export function FormConfirm(props: ComponentProps<typeof ConfirmButton>): ReactNode {
  return <ConfirmButton {...props} pending={use(FormContext).pending} />;
}

function useError(name: string): string | undefined {
  return useProblemText()(use(FormContext).answer?.problems?.[name]);
}

export function FormInput(props: ComponentProps<typeof Input> & { name: string }): ReactNode {
  return <Input autoComplete="off" {...props} error={useError(props.name)} />;
}

export function FormSelect(props: ComponentProps<typeof Select> & { name: string }): ReactNode {
  return <Select {...props} error={useError(props.name)} />;
}

export function FormTextarea(props: ComponentProps<typeof Textarea> & { name: string }): ReactNode {
  return <Textarea {...props} error={useError(props.name)} />;
}
