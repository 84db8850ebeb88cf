import type { Environment } from '../core/environment.ts';
import type { InfoReport } from '../generated/output/info.ts';
import { needsOf } from '../items/fields.ts';
import { type Item, isInstallable, KINDS } from '../items/item.ts';
import { fileOfUnit } from '../plan/units.ts';
import { costOf } from '../roster/cost.ts';
import { kindNamed, listed } from './list.ts';
import { type BrowseOptions, browse } from './offers/browse.ts';
import { pick } from './offers/pick.ts';
import { type Rendered, render } from './render/render.ts';

export interface InfoOptions extends BrowseOptions {
  name: string;
  kind?: string;
  /** The clients to compose it for. */
  targets?: string[];
  /** Include the text that would be installed. */
  composed?: boolean;
}

/** The prompt as it would land. A command skill has one for each command. */
function promptOf(item: Item, rendered: Rendered | undefined): string {
  if (!rendered) return item.document.body;
  const { outputs, contents } = rendered;
  const entries = item.commandSkill ? outputs.filter(({ loadsAs }) => loadsAs) : outputs.slice(0, 1);
  return entries.map(({ path }) => contents.get(path)?.landing.toString()).join('\n');
}

/** One item with its dependencies, permissions and context cost. */
export async function info(environment: Environment, options: InfoOptions): Promise<InfoReport> {
  const asked = { text: options.name, kinds: options.kind ? [kindNamed(options.kind)] : KINDS };
  return browse(environment, options, async (scope, sources) => {
    const { offer } = await pick(asked, scope, sources, options.from);
    const { item } = offer;
    const { name: scopeName, base } = scope.layout.scope;
    const choices = {
      targets: options.targets?.length ? options.targets : [...scope.defaultTargets],
      profile: scopeName === 'project' ? { project: base } : undefined,
    };
    const rendered = isInstallable(item)
      ? await render(scope, sources, offer, { kind: item.kind, ...choices })
      : undefined;
    const { files = {}, links = {}, powers = [] } = rendered?.entry ?? {};
    return {
      ...listed(item, offer.sourceName ?? offer.pin.address),
      needs: needsOf(item).map(({ kind, name, range }) => ({ kind, name, range })),
      permissions: powers,
      programs: rendered?.composed.programs ?? [],
      cost: costOf({ ...item, document: rendered?.composed.document ?? item.document }),
      files: Object.keys({ ...files, ...links }).map((unit) => scope.layout.relative(fileOfUnit(unit))),
      composed: options.composed ? promptOf(item, rendered) : undefined,
    };
  });
}
