import { define } from '../../../lib/skills/pr-review-loop/converge-command.ts';
import { main } from '../../script.ts';

await main('converge.mjs', define);
