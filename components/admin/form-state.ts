import type { CountRefusal } from "@/lib/base/parse-count";
import type { MoneyRefusal } from "@/lib/base/parse-money";
import type { Messages } from "@/lib/i18n/messages";

/** A message of admin.json, and what it names. */
export type Problem = {
  code: `problem.${keyof Messages["admin"]["problem"]}` | `money.${MoneyRefusal}` | `count.${CountRefusal}`;
  values?: Record<string, string | number>;
};

/** What a console form's action answers. Without a refusal or problems, it has done its work. */
export type FormState = {
  /** Why the form as a whole was refused. */
  refusal?: Problem;
  /** By field. */
  problems?: Record<string, Problem>;
  /** What the work made: an id, a picture's URL or a key. */
  made?: string;
};

export type FormAction = (form: FormData) => Promise<FormState>;
