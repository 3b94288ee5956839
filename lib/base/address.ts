export type Address = {
  recipient: string;
  phone: string;
  /** ISO 3166-1 alpha-2. */
  country: string;
  region: string;
  city: string;
  street: string;
  postcode: string;
};
