import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { wrapText } from "./wrap-text";

type Labelled = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Leaves the label to screen readers, as in a table's row or a search bar. */
  hideLabel?: boolean;
  /** Goes on the whole field, not on its control. */
  className?: string;
};

type ControlProps = { id: string; className: string; "aria-invalid"?: true; "aria-describedby"?: string };

const CONTROL =
  "block min-h-11 w-full rounded-control border border-line-strong bg-surface px-3 py-2 text-base text-ink sm:text-sm " +
  "placeholder:text-muted disabled:bg-sunken disabled:text-muted aria-invalid:border-danger " +
  "file:mr-3 file:cursor-pointer file:font-semibold file:text-brand";

/** A label, a hint and an error around any control. */
function Field({
  label,
  hint,
  error,
  hideLabel,
  className = "",
  children,
}: Labelled & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const describedBy = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div className={`flex min-w-0 flex-col gap-1.5 ${className}`}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium text-sm"}>
        {wrapText(label)}
      </label>
      {children({
        id,
        className: CONTROL,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": describedBy || undefined,
      })}
      {error && (
        <p id={`${id}-error`} role="alert" className="font-medium text-danger text-sm">
          {wrapText(error)}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-sm">
          {wrapText(hint)}
        </p>
      )}
    </div>
  );
}

function labelled<Props>(
  { label, hint, error, hideLabel, className, ...own }: Labelled & Props,
  render: (props: ControlProps & typeof own) => ReactNode,
): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => render({ ...control, ...own })}
    </Field>
  );
}

export function Input(props: Labelled & ComponentProps<"input">): ReactNode {
  return labelled(props, (control) => <input {...control} />);
}

export function Select(props: Labelled & ComponentProps<"select">): ReactNode {
  return labelled(props, (control) => (
    <div className="relative">
      <select {...control} className={`${control.className} appearance-none truncate pr-9`} />
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-3 my-auto size-4 text-muted" />
    </div>
  ));
}

export function Textarea(props: Labelled & ComponentProps<"textarea">): ReactNode {
  return labelled(props, (control) => <textarea rows={4} {...control} />);
}
