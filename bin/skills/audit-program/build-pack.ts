import { define } from '../../../lib/skills/audit-program/build-command.ts';
import { main } from '../../script.ts';

await main('build-pack.mjs', define);
