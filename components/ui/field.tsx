import { type ComponentProps, type ReactNode, useId } from "react";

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
export function Field({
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
        {label}
      </label>
      {children({
        id,
        className: CONTROL,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": describedBy || undefined,
      })}
      {error && (
        <p id={`${id}-error`} role="alert" className="font-medium text-danger text-sm">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-sm">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => <input {...control} {...props} />}
    </Field>
  );
}

export function Select({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"select">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => <select {...control} {...props} />}
    </Field>
  );
}

export function Textarea({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => <textarea rows={4} {...control} {...props} />}
    </Field>
  );
}
