"use client";

import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useFormStatus } from "react-dom";
import { Button, type ButtonProps } from "./button";

/** Waits while its form is sent. Pass `pending` where the form is sent by hand, in a transition. */
export function SubmitButton({
  children,
  pending,
  ...props
}: ButtonProps & { pending?: boolean }): ReactNode {
  const waiting = useFormStatus().pending || pending;
  // Not `disabled`, which would take the keyboard's focus away.
  const whileWaiting: ButtonProps = { "aria-disabled": true, onClick: (event) => event.preventDefault() };
  return (
    <Button type="submit" {...props} {...(waiting && whileWaiting)}>
      {waiting && <LoaderCircle className="motion-safe:animate-spin" />}
      {children}
    </Button>
  );
}
