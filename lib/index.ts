export type { Environment } from './core/environment.ts';
export { RegistryError } from './core/errors.ts';
export { type DoccheckOptions, doccheck } from './operations/doccheck.ts';
