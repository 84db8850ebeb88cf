import { define } from '../../../lib/skills/audit-program/checks-command.ts';
import { main } from '../../script.ts';

await main('run-checks.mjs', define);
