import { expect, test } from 'vitest';
import { Tree } from '../../lib/sources/tree.ts';
import { world } from '../support/world.ts';

test('files of any size are read whole, and none is changed by reading the next', () => {
  const sizes = [0, 1, 65_535, 65_536, 65_537, 300_000, ...Array.from({ length: 20 }, () => 60_000)];
  const texts = sizes.map((size, at) => String.fromCharCode(97 + at).repeat(size));
  const w = world(Object.fromEntries(texts.map((text, at) => [`source/${100 + at}`, text])));
  const tree = new Tree(w.at('source'));
  const read = tree.list(tree.root).map((file) => tree.read(file));
  expect(read.map((bytes, at) => bytes.toString() === texts[at])).not.toContain(false);
  expect(read).toHaveLength(sizes.length);
});
