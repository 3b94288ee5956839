import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"input"> & { label: string; hint?: string };

/** A radio button as large as a finger needs. */
export function Choice({ label, hint, ...input }: Props): ReactNode {
  return (
    <label className="flex cursor-pointer gap-3 rounded-control border p-3.5 text-sm has-checked:border-brand">
      <input type="radio" className="mt-0.5 size-4 shrink-0 accent-brand" {...input} />
      <span className="min-w-0">
        <span className="block font-semibold">{label}</span>
        {hint && <span className="wrap-anywhere mt-0.5 block whitespace-pre-line text-muted">{hint}</span>}
      </span>
    </label>
  );
}
