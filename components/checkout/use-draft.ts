import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { recall, remember } from "@/components/buy/tab-storage";

/** A form's fields by name. */
export type Draft = Record<string, string>;

type Drafting = {
  draft: Draft;
  /** False until the page's scripts have read the form. */
  ready: boolean;
  /** Takes in what the form holds now, and returns it. */
  read: () => Draft;
  forget: () => void;
};

/** What a form holds, kept in this tab through a reload, a login or a visit to another page. */
export function useDraft(slot: string, form: RefObject<HTMLFormElement | null>, rendered: Draft): Drafting {
  const [draft, setDraft] = useState<Draft>();
  const fieldsNow = (): Draft => Object.fromEntries(new FormData(form.current ?? undefined)) as Draft;

  const restore = useEffectEvent((name: string) => {
    const kept = recall<Draft>(name) ?? {};
    for (const [field, value] of Object.entries(kept)) {
      const control = form.current?.elements.namedItem(field);
      // Radio buttons follow the draft by themselves.
      const isTyped = control instanceof HTMLInputElement && control.type !== "radio";
      // What was typed before the scripts came is newer than the draft.
      if (isTyped && control.value !== control.defaultValue) kept[field] = control.value;
      else if (isTyped || control instanceof HTMLSelectElement) control.value = value;
    }
    setDraft({ ...fieldsNow(), ...kept });
  });
  useEffect(() => restore(slot), [slot]);

  return {
    draft: draft ?? rendered,
    ready: draft !== undefined,
    read: () => {
      const fields = fieldsNow();
      remember(slot, fields);
      setDraft(fields);
      return fields;
    },
    forget: () => remember(slot, undefined),
  };
}
