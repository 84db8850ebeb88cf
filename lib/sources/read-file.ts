import fs from 'node:fs';

const SLAB = 1024 * 1024;
/** Nearly every file of a source is smaller than this. */
const ROOM = 64 * 1024;

let slab = Buffer.alloc(0);
let used = 0;

/**
 * The bytes of a small file, or nothing if it is a large one. A source has hundreds of them, so they are read end to end
 * into shared buffers: that needs no `stat` to learn a size, and no allocation for each.
 */
export function readIfSmall(file: string): Buffer | undefined {
  if (slab.length - used < ROOM) [slab, used] = [Buffer.allocUnsafeSlow(SLAB), 0];
  const start = used;
  const descriptor = fs.openSync(file, 'r');
  try {
    for (let end = start; end < start + ROOM; ) {
      const count = fs.readSync(descriptor, slab, end, start + ROOM - end, null);
      if (count === 0) {
        used = end;
        return slab.subarray(start, end);
      }
      end += count;
    }
    return undefined;
  } finally {
    fs.closeSync(descriptor);
  }
}
