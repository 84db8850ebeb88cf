import { parseOrNothing } from '../core/json.ts';
import { addedLines } from './added-lines.ts';
import type { Change } from './change.ts';
import { isShipped, languageOf } from './file-roles.ts';
import { ships } from './shipped-code.ts';
import { isTooling } from './tooling.ts';

const MARKUP =
  /\.([jt]sx|vue|svelte|astro|mdx|html?|css|s[ac]ss|less|styl|hbs|ejs|pug|njk|erb|twig|jinja2?|liquid)$|(^|\/)tailwind\.config\./;
const UI_PACKAGE = /"(react(-dom|-native)?|preact|vue|svelte|solid-js|lit|next|nuxt|astro|electron|@angular\/core)" *:/;
/** Code that draws without a markup file of its own. */
const DRAWS =
  /\b(document\.(?!cookie)\w+|innerHTML|createElement|customElements|className|classList)\b|@Component\(|\b(html|css|styled[.(].{1,40})`|<\/[a-zA-Z]\w*>|\w \/>|from ['"](react|preact|vue|svelte|solid-js|lit|@angular)\b/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*).*/gm;
/** In a project with a user interface, these change what it shows. */
const SHOWN =
  /\.(svg|png|jpe?g|gif|webp|woff2?)$|(^|\/)(components?|pages|views|styles?|themes?|tokens|locales?|i18n|ui)[/.]/;

/** Whether the project has pages or components, outside its tests, examples and documents. */
export function hasUserInterface(change: Change): boolean {
  const { dependencies, peerDependencies } = Object(parseOrNothing(change.read('change', 'package.json')));
  if (UI_PACKAGE.test(JSON.stringify([dependencies, peerDependencies]))) return true;
  return [...change.pathsOn('change')].some((file) => MARKUP.test(file) && ships(file, change));
}

/** Whether the change may alter what a person sees. */
export function changesUserInterface(change: Change): boolean {
  return change.files.some(({ path: file, role, base }) => {
    if (role === 'test' || role === 'document') return false;
    if (isTooling(file, change) && !hasUserInterface(change)) return false;
    if (MARKUP.test(file)) return isShipped(file) || hasUserInterface(change);
    if (!isShipped(file)) return false;
    if (SHOWN.test(file) && hasUserInterface(change)) return true;
    if (languageOf(file) !== 'javascript') return false;
    const [after = '', before = ''] = [change.read('change', file), base && change.read('base', base.path)];
    // A library may touch the DOM in one corner, which does not make all of that file a user interface.
    const texts = hasUserInterface(change) ? [after, before] : addedLines(change, file);
    return DRAWS.test(texts.join('\n').replace(COMMENT_LINE, ''));
  });
}
