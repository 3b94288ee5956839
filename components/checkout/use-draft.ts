import { type RefObject, useEffectEvent, useLayoutEffect, useState } from "react";
import { recall, remember } from "@/components/buy/tab-storage";

/** A form's fields by name. */
type Draft = Record<string, string>;

type Drafting = {
  draft: Draft;
  /** Takes in what the form holds now, and returns it. */
  read: () => Draft;
  forget: () => void;
};

/** What a form holds, kept in this tab through a reload, a login or a visit to another page. */
export function useDraft(slot: string, form: RefObject<HTMLFormElement | null>): Drafting {
  const [draft, setDraft] = useState<Draft>({});
  const fieldsNow = (): Draft => Object.fromEntries(new FormData(form.current ?? undefined)) as Draft;

  const restore = useEffectEvent((name: string) => {
    const kept = recall<Draft>(name) ?? {};
    for (const [field, value] of Object.entries(kept)) {
      const control = form.current?.elements.namedItem(field);
      // Radio buttons follow the draft by themselves.
      const isTyped = control instanceof HTMLInputElement && control.type !== "radio";
      if (isTyped || control instanceof HTMLSelectElement) control.value = value;
    }
    setDraft({ ...fieldsNow(), ...kept });
  });
  // Before the first paint, so that nothing is typed over.
  useLayoutEffect(() => restore(slot), [slot]);

  return {
    draft,
    read: () => {
      const fields = fieldsNow();
      remember(slot, fields);
      setDraft(fields);
      return fields;
    },
    forget: () => remember(slot, undefined),
  };
}
