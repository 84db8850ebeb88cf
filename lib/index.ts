export type { Environment } from './core/environment.ts';
export { RegistryError } from './core/errors.ts';
export { type AuditOptions, audit, explainRules } from './operations/audit.ts';
export { type CatalogOptions, catalog } from './operations/catalog.ts';
export { type DoccheckOptions, doccheck } from './operations/doccheck.ts';
export { type InitOptions, init } from './operations/init.ts';
export { type NewItemOptions, newItem } from './operations/new-item.ts';
export { type ValidateOptions, validate } from './operations/validate.ts';
