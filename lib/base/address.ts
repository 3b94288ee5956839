export type Address = {
  recipient: string;
  phone: string;
  /** ISO 3166-1 alpha-2. */
  country: string;
  region: string;
  city: string;
  street: string;
  postcode: string;
  /** A flat, a floor or a company. */
  street2?: string;
  district?: string;
};

/** Without the optional fields that are empty. */
export function tidyAddress({ street2, district, ...required }: Address): Address {
  return { ...required, ...(street2 && { street2 }), ...(district && { district }) };
}
