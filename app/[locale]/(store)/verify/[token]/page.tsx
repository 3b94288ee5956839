import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LinkPage, type LinkProps, linkMetadata } from "@/app/[locale]/(store)/account/link-page";
import { verifyEmailAction } from "@/app/[locale]/(store)/verify/actions";

export function generateMetadata(): Promise<Metadata> {
  return linkMetadata("verify");
}

export default function VerifyPage({ params }: LinkProps): ReactNode {
  return <LinkPage kind="verify" params={params} action={verifyEmailAction} />;
}
