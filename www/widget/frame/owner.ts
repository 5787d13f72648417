/** The owner's pages and pictures, in the list of picks. */
import { useMemo } from "preact/hooks";
import type { Owner } from "../../app/owner.ts";
import { addressOf } from "../items.ts";
import type { Options } from "../options.ts";

/** It goes by the document, so no message can turn images on without the notice of them. */
export const HAS_IMAGES = "images" in document.documentElement.dataset;

export const IMAGE_NOTICE = "The server of these pictures can tell what was picked for you.";

export function useOwner({ hasDirectLinks, linkPattern }: Options, page: string | undefined): Owner {
  return useMemo(
    () => ({
      linkOf: (item) => (hasDirectLinks ? addressOf(item, "link", linkPattern, page) : null),
      imageOf: (item) => (HAS_IMAGES ? addressOf(item, "image", "", page) : null),
    }),
    [hasDirectLinks, linkPattern, page],
  );
}
