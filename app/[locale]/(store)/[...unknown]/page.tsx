import { notFound } from "next/navigation";

// Without this, an unknown address would get Next.js's own page, outside the shop's frame and language.
export default function UnknownPage(): never {
  notFound();
}
