import { useEffect, useState } from "react";
import { recall, remember } from "./tab-storage";

export type Choice = { itemId?: number; quantity: number };

/** The size and quantity that the shopper picked, kept over a reload and a trip to the login page. */
export function useChoice(listingId: number): [Choice, (choice: Choice) => void] {
  const slot = `choice.${listingId}`;
  const [choice, setChoice] = useState<Choice>({ quantity: 1 });
  useEffect(() => setChoice((current) => recall<Choice>(slot) ?? current), [slot]);
  return [
    choice,
    (next) => {
      remember(slot, next);
      setChoice(next);
    },
  ];
}
