import type { Composed } from '../compose/compose.ts';
import { STORE } from '../core/scope.ts';
import type { ItemFile } from '../items/item.ts';
import type { Output, RenderContext, Rendering } from './target.ts';

// The parts of a rendering that are the same for every client.

export function copyOf(file: ItemFile, path: string): Output {
  return { path, bytes: file.read(), executable: file.executable };
}

/** A native agent's reference docs. They land once, under the root, whatever the targets. */
export function refOutputs({ item, refFolder }: Composed): Output[] {
  return refFolder ? item.files.map((file) => copyOf(file, `${refFolder}/${file.path.replace(/^ref\//, '')}`)) : [];
}

/** An agent's prompt as a marked block of an instructions file. */
export function blockOutput({ name, document, refFolder }: Composed, file: string): Output {
  return { path: `${file}#agent:${name}`, bytes: Buffer.from(`${document.body.trim()}\n`), fills: refFolder };
}

/** A procedure skill at `folder`: its files, a link to its files in the store, or a link to its author's folder. */
export function skillRendering(skill: Composed, folder: string, { placement }: RenderContext): Rendering {
  if (typeof placement === 'object') return { outputs: [], links: { [folder]: placement.link } };
  const home = placement === 'store' ? `${STORE}/${skill.name}` : folder;
  const outputs: Output[] = [
    { path: `${home}/SKILL.md`, bytes: skill.bytes, loadsAs: 'skill' },
    ...skill.item.files.map((file) => copyOf(file, `${home}/${file.path}`)),
  ];
  return { outputs, links: home === folder ? undefined : { [folder]: home } };
}
