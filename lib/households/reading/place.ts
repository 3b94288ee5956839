/** Where in its town an address is, with all that people spell in several ways taken out. Empty for what it lacks. */
export type Place = {
  /** The words of the street's name, without its kind and its compass point. */
  street: string[];
  /** Road, avenue and so on. */
  kind: string;
  compass: string;
  number: string;
  block: string;
  floor: string;
  door: string;
};
