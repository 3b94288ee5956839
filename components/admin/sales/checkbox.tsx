import { type ReactNode, useId } from "react";

type Props = {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
};

export function Checkbox({ label, hint, onChange, ...props }: Props): ReactNode {
  const hintId = useId();
  return (
    <div className="min-w-0 text-sm">
      <label className="flex min-h-6 w-fit cursor-pointer items-center gap-2.5 font-medium">
        <input
          type="checkbox"
          className="size-4.5 shrink-0"
          aria-describedby={hint && hintId}
          onChange={(event) => onChange(event.target.checked)}
          {...props}
        />
        <span>{label}</span>
      </label>
      {hint && (
        <p id={hintId} className="mt-0.5 pl-7 text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
