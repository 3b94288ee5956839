"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { FormSelect } from "./admin-form";
import { useHydrated } from "./use-hydrated";

/** Offers the browser's zone in one click: a new shop starts in its server's, which is seldom the merchant's. */
export function TimeZoneField({ zones, saved }: { zones: string[]; saved: string }): ReactNode {
  const t = useTranslations("admin.settings");
  const [zone, setZone] = useState(saved);
  const own = useHydrated() ? Intl.DateTimeFormat().resolvedOptions().timeZone : zone;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <FormSelect
        name="timeZone"
        label={t("timeZone")}
        hint={t("timeZoneHint")}
        value={zone}
        onChange={(event) => setZone(event.currentTarget.value)}
      >
        {zones.map((name) => (
          <option key={name} value={name}>
            {name.replaceAll("_", " ")}
          </option>
        ))}
      </FormSelect>
      {own !== zone && zones.includes(own) && (
        <button
          type="button"
          className="cursor-pointer self-start py-1 text-left text-link text-sm"
          onClick={() => setZone(own)}
        >
          {t("useOwnZone", { zone: own.replaceAll("_", " ") })}
        </button>
      )}
    </div>
  );
}
