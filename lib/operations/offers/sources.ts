import path from 'node:path';
import { RegistryError } from '../../core/errors.ts';
import { didYouMean } from '../../core/nearest.ts';
import { CACHE } from '../../core/scope.ts';
import type { LockedItem, Pin } from '../../generated/lockfile.ts';
import { canonicalAddress, relativeAddress } from '../../sources/address.ts';
import { openSource } from '../../sources/open-source.ts';
import type { Source } from '../../sources/source.ts';
import { readManifest } from '../../state/manifest.ts';
import { userScope } from '../../state/scope.ts';
import type { OpenScope } from '../installed/open-scope.ts';

export const BUNDLED = 'bundled';

export interface SourceOptions {
  /** Use only what has been fetched before. */
  offline?: boolean;
  /** Keep nothing that is fetched. */
  dryRun?: boolean;
  /** Among other things, accept a tag that has moved. */
  force?: boolean;
  progress?(message: string): void;
}

/** Where to look for an item. `address` is as the scope's own files would record it. */
export interface Place {
  address: string;
  /** Its name in this scope's manifest. */
  sourceName?: string;
  /** What a person may call it, which covers the bundled source and one borrowed from the user's manifest. */
  label?: string;
}

/** The sources that one command draws on, each fetched and read once. */
export class Sources {
  readonly #scope: OpenScope;
  readonly #options: SourceOptions;
  readonly #opening = new Map<string, Promise<Source>>();
  readonly #tried = new Set<string>();
  readonly #canonical = new Map<string, string>();
  readonly #opened: Source[] = [];
  /** What was typed for an address. Only that can hold credentials. */
  readonly #typed = new Map<string, [text: string, base: string]>();

  constructor(scope: OpenScope, options: SourceOptions) {
    this.#scope = scope;
    this.#options = options;
  }

  /** Every file and folder of a source that has been read. */
  get touched(): string[] {
    const tried = [...this.#tried].map((address) => path.resolve(this.#scope.layout.scope.root, address));
    return [...tried, ...this.#opened.flatMap((source) => [...source.touched])];
  }

  /** Whether all that has been read is on this machine, so that `touched` would show any change to it. */
  get areLocal(): boolean {
    return this.#opened.every(({ pin }) => pin.type === 'folder' || pin.type === 'bundled');
  }

  /** Reads an address from the command line, or with no `base` from the manifest. */
  address(text: string, base: string = this.#scope.layout.scope.root): string {
    const address =
      this.#canonical.get(`${base}\n${text}`) ??
      this.#recorded(canonicalAddress(text, base, this.#scope.layout.environment));
    this.#canonical.set(`${base}\n${text}`, address);
    if (!this.#typed.has(address)) this.#typed.set(address, [text, base]);
    return address;
  }

  named(name: string): Place {
    const place = this.searchOrder().find(({ label }) => label === name);
    if (place) return place;
    const names = this.searchOrder().flatMap(({ label }) => label ?? []);
    const hint = `${didYouMean(name, names)}Add it with \`registry source add ${name} SOURCE\`, or use --from SOURCE.`;
    throw new RegistryError('unknown-source', `there is no source named "${name}"`, { hint });
  }

  /** What `--from` means: a named source, or else an address. */
  from(text: string): Place {
    const named = this.visible().find(({ label }) => label === text);
    return named ?? { address: this.address(text, this.#scope.layout.environment.cwd) };
  }

  /** The scope's named sources, then the bundled one. */
  searchOrder(): Place[] {
    const named = this.#scope.manifest.data.sources ?? [];
    const places = named.map(({ name, source }) => ({ address: this.address(source), sourceName: name, label: name }));
    return [...places, { address: BUNDLED, label: BUNDLED }];
  }

  /** Where a typed name is looked for. A project also sees the user's sources, and records those by address. */
  visible(): Place[] {
    const { scope, environment } = this.#scope.layout;
    const user = userScope(environment);
    const theirs = scope.name === 'project' ? (readManifest(user).data.sources ?? []) : [];
    const borrowed = theirs.map(({ name, source }) => ({ address: this.address(source, user.root), label: name }));
    return this.searchOrder().toSpliced(-1, 0, ...borrowed);
  }

  /** The source that `--from` names, or without it all that are visible. */
  searched(from: string | undefined): Place[] {
    return from === undefined ? this.visible() : [this.from(from)];
  }

  /** Where an installed item comes from today. The manifest may have given its named source a new address. */
  placeOf({ source, sourceName }: LockedItem): Place {
    const named = sourceName && this.searchOrder().find((place) => place.sourceName === sourceName);
    return named || { address: source.address };
  }

  /** The source as it is today, or exactly as `pin` records it. Its own `pin` is ready for the lockfile. */
  open(address: string, pin?: Pin): Promise<Source> {
    this.#tried.add(address);
    const exact = pin?.commit ?? pin?.integrity;
    const key = `${address} ${exact ?? ''}`;
    const source = this.#opening.get(key) ?? this.#fetch(address, exact ? pin : undefined);
    this.#opening.set(key, source);
    return source;
  }

  dispose(): void {
    for (const source of this.#opened) source.dispose();
  }

  #recorded(address: string): string {
    const { name, root } = this.#scope.layout.scope;
    return name === 'project' ? relativeAddress(address, root) : address;
  }

  async #fetch(address: string, pin: Pin | undefined): Promise<Source> {
    const { scope, environment } = this.#scope.layout;
    const { offline, dryRun, force, progress } = this.#options;
    const [text, base] = this.#typed.get(address) ?? [address, scope.root];
    const locked = Object.values(this.#scope.locked).find(({ source }) => source.address === address);
    const previous = pin || force ? undefined : locked?.source;
    const cache = path.join(scope.root, CACHE);
    const source = await openSource(text, {
      environment,
      base,
      cache,
      readOnly: dryRun,
      offline,
      pin,
      previous,
      progress,
    });
    this.#opened.push(source);
    return { ...source, pin: { ...source.pin, address: this.#recorded(source.pin.address) } };
  }
}

export async function withSources<T>(
  scope: OpenScope,
  options: SourceOptions,
  work: (sources: Sources) => Promise<T>,
): Promise<T> {
  const sources = new Sources(scope, options);
  try {
    return await work(sources);
  } finally {
    sources.dispose();
  }
}
