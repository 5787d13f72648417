/** The types of `<rectree-widget>`. The npm package has this file as `rectree/widget`, so it imports nothing. */

export interface WidgetAttributes {
  /** A `.rtree` file on the widget's own origin, relative to `widget.js`. The default films unless given. */
  data?: string;
  /** An IMDb id or one of the data's own, for a view of that item alone. */
  item?: string;
  /** Like "Parasite (2019)". It finds an item whose id the catalogue lacks, or else names it. */
  "item-title"?: string;
  /** How long the list is, from 1 to 50. 10 unless given. */
  count?: string;
  /** Names between commas. Only items with all of these genres are recommended. */
  genres?: string;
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

export interface WidgetEventMap extends Omit<HTMLElementEventMap, "error"> {
  ready: CustomEvent<null>;
  error: CustomEvent<WidgetError>;
}

export type RecTreeWidget = {
  /** "loading" also covers the time before it is scrolled near. */
  readonly state: "loading" | "ready" | "error";
  addEventListener<Name extends keyof WidgetEventMap>(
    name: Name,
    listener: (this: RecTreeWidget, event: WidgetEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof WidgetEventMap>(
    name: Name,
    listener: (this: RecTreeWidget, event: WidgetEventMap[Name]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
} & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "rectree-widget": RecTreeWidget;
  }
}
