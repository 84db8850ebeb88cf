/** What could offer a name: an export, a member, a method or a function that is handed out. */
const OFFER =
  /\b(?:module\.)?exports\b.*|[\w$]{1,80}\.[\w$]{1,80} =(?!=)|\breturn function\b[^(\n]{0,80}\([^()]*\)|^[ \t]*[\w$]+[:,]|^[ \t]*(?:static |async )?(?!if|for|while|switch|function)[\w$]+ ?\([^()]*\) \{/gm;
const NAMED_FUNCTION = /(?:(?<![\w$])([\w$]{1,80}) ?[=:] ?)?(?:async )?\bfunction\b[ *]{0,3}([\w$]*) ?\(([^()]*)\)/g;
const BARE_DECLARATION = /\b(?:var|let) [\w$, ]+;?$/gm;

function signaturesIn(text: string): { name: string; signature: string }[] {
  return [...text.matchAll(NAMED_FUNCTION)].flatMap(([, holder, own, parameters]) => {
    const name = holder ?? own;
    return name ? { name, signature: `${name}(${parameters})` } : [];
  });
}

/** Whether a function is only declared and called, and so is handed to nobody. `uses` is its file without the bare declarations. */
function isHelper(name: string, uses: string): boolean {
  const word = name.replaceAll('$', '\\$');
  return !new RegExp(`(?<![\\w$])${word}(?![\\w$]| ?\\(| = function)`).test(uses);
}

/** Compares two texts of a file whose exports cannot be read, as in a UMD wrapper. */
export function mayLoseExports(before: string, after: string): boolean {
  const [offers, signatures] = [before.match(OFFER) ?? [], signaturesIn(before)];
  if (offers.length + signatures.length === 0) return true;
  const [keptOffers, keptWords] = [new Set(after.match(OFFER)), new Set(after.match(/[\w$]+/g))];
  const keptSignatures = new Set(signaturesIn(after).map(({ signature }) => signature));
  const lost = signatures.filter(({ signature }) => !keptSignatures.has(signature));
  const uses = before.replace(BARE_DECLARATION, '');
  return (
    offers.some((offer) => !keptOffers.has(offer)) ||
    lost.some(({ name }) => keptWords.has(name) || !isHelper(name, uses))
  );
}
