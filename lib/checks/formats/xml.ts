import { errorMessage } from '../../core/errors.ts';
import { Undecided } from '../outcome.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  /** The text that comes before its first child. */
  text: string;
}

/** The elements of a report, in the order that they open. */
export async function elementsOf(xml: string, what: string): Promise<XmlElement[]> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const elements: XmlElement[] = [];
  const append = (text: string): void => {
    const last = elements.at(-1);
    if (last) last.text += text;
  };
  parser.on('opentag', ({ name, attributes }) => elements.push({ name, attributes, text: '' }));
  parser.on('text', append);
  parser.on('cdata', append);
  try {
    parser.write(xml).close();
  } catch (error) {
    throw new Undecided(`The ${what} is not valid XML: ${errorMessage(error)}`);
  }
  return elements;
}
