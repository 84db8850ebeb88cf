import type { Environment } from '../core/environment.ts';
import type { Pin } from '../generated/lockfile.ts';
import type { Catalogue } from '../items/catalogue.ts';

/** A source, fetched and read. Nothing outside this folder needs to know where it came from. */
export interface Source {
  /** What a lockfile records. A folder's address is absolute here. */
  pin: Pin;
  /** Where its files are now. Only a `folder` source stays there. */
  folder: string;
  /** That folder, or the one file that the source is. */
  location: string;
  /** Links may lead anywhere inside this folder. */
  boundary: string;
  catalogue: Catalogue;
  /** Every file and folder that has been read so far. */
  touched: Set<string>;
  /** Removes the temporary folder of a `readOnly` fetch. Its files cannot be read afterwards. */
  dispose(): void;
}

export interface FetchOptions {
  environment: Environment;
  /** The folder that a relative address starts from. */
  base: string;
  /** Where fetched sources are kept. It is created only when there is something to keep. */
  cache: string;
  /** Read the cache, but keep what is fetched in a temporary folder. */
  readOnly?: boolean;
  offline?: boolean;
  /** Fetch exactly this, whatever the address means today. */
  pin?: Pin;
  /** What was locked before. If its tag or version is fetched again, it must still have the same content. */
  previous?: Pin;
  progress?(message: string): void;
}
