/**
 * A lockfile entry records which rendering made its bytes, and is rebuilt with that one in every later release.
 * Code that changes what an item installs therefore acts only from the rendering that brought it.
 *
 * Rendering 1 is that of release 1.0.0, and rendering 2 that of every release since 1.1.0.
 */
export const CURRENT_RENDERING = 2;

/** An adopted copy was made by hand or by another installer, so nothing in it was repaired or rewritten. */
export const VERBATIM = 0;
