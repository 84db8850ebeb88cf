import path from 'node:path';

export function toPosix(file: string): string {
  return path.sep === '/' ? file : file.replaceAll(path.sep, '/');
}

/** Whether `file` is `folder` or lies under it. Links are not followed. */
export function isInside(folder: string, file: string, paths: path.PlatformPath = path): boolean {
  const relative = paths.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${paths.sep}`) && !paths.isAbsolute(relative);
}

/** A path with `/` that stays under the folder it is joined to, on every platform. */
export function isPlainRelative(file: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)|[\\\0]|^[a-z]:/i.test(file);
}

/** A folder, then each folder above it. */
export function* upwards(folder: string): Generator<string> {
  for (let at = folder; ; at = path.dirname(at)) {
    yield at;
    if (at === path.dirname(at)) return;
  }
}

/** `a/b/c`, `b/c` and `c`, for `a/b/c`. */
export function tailsOf(file: string): string[] {
  return file.split('/').map((_, start, parts) => parts.slice(start).join('/'));
}

/** A path as a report shows it: from `folder` if it lies under that, else whole. */
export function shownFrom(folder: string, file: string): string {
  return toPosix(isInside(folder, file) ? path.relative(folder, file) : file);
}
