import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { FullLoad } from "@/components/account/full-load";
import { ClientMessages } from "@/components/ui/client-messages";

/** Goes to `path`. After a login or logout that is a full page load, so the browser keeps nothing of who was there. */
export async function leaveFor(path: string): Promise<ReactNode> {
  if (!(await headers()).has("next-action")) redirect(path);
  return (
    <ClientMessages namespaces={["account"]}>
      <FullLoad path={path} />
    </ClientMessages>
  );
}
