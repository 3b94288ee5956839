import type { ComponentProps, ReactNode } from "react";
import { Link, type LinkProps } from "./link";
import { wrapText } from "./wrap-text";

const VARIANTS = {
  primary: "bg-brand text-white hover:bg-brand-strong",
  secondary: "border border-line-strong/60 bg-surface text-ink hover:bg-sunken",
  ghost: "text-ink hover:bg-sunken",
  danger: "border border-danger/40 bg-surface text-danger hover:bg-danger-soft",
};

const SIZES = { sm: "min-h-9 px-3 text-sm", md: "min-h-11 px-4 text-sm", lg: "min-h-13 px-6 text-base" };

const BASE =
  "inline-flex max-w-full cursor-pointer items-center justify-center gap-2 rounded-control text-center font-semibold transition-colors " +
  "disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-default aria-disabled:bg-line aria-disabled:text-ink " +
  "[&_svg]:size-4 [&_svg]:shrink-0";

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; className?: string };

export type ButtonProps = ComponentProps<"button"> & Look;

export function buttonClass({ variant = "primary", size = "md", className = "" }: Look = {}): string {
  return `${BASE} ${VARIANTS[variant]} ${SIZES[size]} ${className}`;
}

export function Button({ variant, size, className, children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={buttonClass({ variant, size, className })} {...props}>
      {wrapText(children)}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...props }: LinkProps & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
