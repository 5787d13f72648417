/** A price as a reader of `locale` writes it. Without a currency it is a bare amount. */
export function priceText(price: number, currency: string | null, locale?: string): string {
  const options: Intl.NumberFormatOptions = currency
    ? { style: "currency", currency, currencyDisplay: "narrowSymbol" }
    : { minimumFractionDigits: 2 };
  try {
    return price.toLocaleString(locale, options);
  } catch {
    // A page's `lang` may be no language at all.
    return price.toLocaleString(undefined, options);
  }
}
