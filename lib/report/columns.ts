export function clip(text: string, width: number): string {
  return text.length <= width ? text : `${text.slice(0, Math.max(0, width - 1)).trimEnd()}…`;
}

/** The width of a column that fits all of `cells`, up to `most`. */
export function widthOf(cells: readonly string[], most: number = 40): number {
  return Math.min(
    most,
    cells.reduce((widest, cell) => Math.max(widest, cell.length), 0),
  );
}
