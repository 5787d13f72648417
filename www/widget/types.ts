/** The types of `<rectree-widget>` and `<rectree-strip>`. The npm package has this file as `rectree/widget`, so it imports nothing. */

interface SharedAttributes {
  /** A `.rtree` file on the origin of `widget.js`, and relative to it. The default films unless given. */
  data?: string;
  /** Like "Parasite (2019)". It finds an item whose id the catalogue lacks, or else names it. */
  "item-title"?: string;
  /** How long the list is, from 1 to 50. Unless given, 10 in the widget and 6 in a strip. */
  count?: string;
  /** Names between commas. Only items with all of these genres are recommended. */
  genres?: string;
  /** Makes each item's link from its fields, in place of the catalogue's: "/reviews/{imdb}". */
  "link-pattern"?: string;
}

export interface StripAttributes extends SharedAttributes {
  /** The page's item, by the data's own id or by IMDb's id or address; or a basket of them, between commas. */
  item?: string;
  /** "similar" (the default with an item), "together", or "trending" (the default without). */
  mode?: string;
  /** "row" (the default) or "grid". */
  layout?: string;
  /** "on" (the default), or "off" for short cards of text. */
  images?: string;
  /** Makes each item's image as `link-pattern` makes its link. */
  "image-pattern"?: string;
  /** Ids between commas. No other item is shown. */
  only?: string;
  /** Ids between commas that are not shown. */
  exclude?: string;
  /** A request in words that the items must meet: "under $20". */
  query?: string;
  /** The API's `conditions`, as JSON. */
  conditions?: string;
}

export interface WidgetAttributes extends SharedAttributes {
  /** The data's own id, or IMDb's id or address, for a view of that item alone. */
  item?: string;
  /** "full" (the default), or "compact" for one row of picks. */
  layout?: string;
  /** Replaces "Picked for you". */
  heading?: string;
  /** "direct" for picks that lead to the owner's pages, or "sheet" for ones that open in the widget. */
  links?: string;
  /** "off" (the default), or "on" to fetch the picks' images, which tells their server what was picked. */
  images?: string;
  /** Ids between commas, each given to `viewed()`. */
  viewed?: string;
  /** Ids between commas, each given to `bought()`. */
  bought?: string;
  /** "light", "dark", or "auto" (the default) to follow the visitor's setting. */
  theme?: string;
  /** An opaque colour: hex, a name, `rgb()` or `hsl()`. */
  accent?: string;
}

export interface WidgetError {
  /** One of the npm API's error codes. */
  code: string;
  message: string;
}

/** An item of a strip. It has the other fields of the API's `Item` too. */
export interface StripItem {
  item: string;
  title: string;
  /** Where its card leads. */
  link: string;
  image: string | null;
  price: number | null;
  fields: Record<string, string>;
}

export interface WidgetEventMap extends Omit<HTMLElementEventMap, "error"> {
  ready: CustomEvent<null>;
  error: CustomEvent<WidgetError>;
  /** The element has an attribute that it does not know. */
  warning: CustomEvent<WidgetError>;
}

export interface StripEventMap extends WidgetEventMap {
  /** A card was clicked. It bubbles, and cancelling it keeps the browser from following the link. */
  pick: CustomEvent<StripItem & { position: number }>;
}

interface Guest<Events> {
  /** "loading" also covers the time before it is scrolled near. */
  readonly state: "loading" | "ready" | "error";
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (this: this, event: Events[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof Events>(
    name: Name,
    listener: (this: this, event: Events[Name]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
}

export type RecTreeWidget = Guest<WidgetEventMap> & {
  /** Remembers, where the host cannot read it, that the visitor looked at this item. */
  viewed(id: string | number): void;
  /** The same for a purchase, which counts for more. */
  bought(id: string | number): void;
} & HTMLElement;

export type RecTreeStrip = Guest<StripEventMap> & {
  /** What it shows. */
  readonly items: StripItem[];
} & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "rectree-widget": RecTreeWidget;
    "rectree-strip": RecTreeStrip;
  }
}
