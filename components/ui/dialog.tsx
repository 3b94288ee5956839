import { type ComponentProps, type ReactNode, useId } from "react";

type Props = Pick<ComponentProps<"dialog">, "ref" | "onClose" | "children"> & { title: string; text: string };

/** Open it with its ref's showModal(). */
export function Dialog({ title, text, children, ...props }: Props): ReactNode {
  const id = useId();
  return (
    <dialog
      {...props}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-text`}
      className="m-auto w-[min(30rem,100vw-2rem)] whitespace-normal rounded-card bg-surface p-6 text-left text-ink shadow-raised backdrop:bg-ink/40"
    >
      <h2 id={`${id}-title`} className="text-heading">
        {title}
      </h2>
      <p id={`${id}-text`} className="mt-1 mb-4 text-muted text-sm">
        {text}
      </p>
      {children}
    </dialog>
  );
}
