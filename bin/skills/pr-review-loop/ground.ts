import { define } from '../../../lib/skills/pr-review-loop/ground-command.ts';
import { main } from '../../script.ts';

await main('ground.mjs', define);
