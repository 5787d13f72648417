/** Where the default films are. The npm package has its own version of this module, written by the build. */

export const defaultData: URL = new URL("../../data/default.rtree", import.meta.url);
