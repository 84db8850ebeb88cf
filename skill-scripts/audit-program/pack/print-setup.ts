import type { Feature } from 'write-excel-file/universal';

const FIT_TO_PAGE = '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>';
/** Paper size 9 is A4. A height of 0 allows any number of pages, and the footer gives the sheet's name and the page. */
const PAGE = [
  '<pageMargins left="0.4" right="0.4" top="0.5" bottom="0.6" header="0.3" footer="0.3"/>',
  '<pageSetup paperSize="9" fitToWidth="1" fitToHeight="0" orientation="landscape"/>',
  '<headerFooter><oddFooter>&amp;L&amp;A&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter>',
].join('');

/** Excel takes a sheet's properties only as its first element, and the page's settings only after its cells. */
function withPageSetup(sheet: string): string {
  return sheet.replace(/<worksheet [^>]*>/, (tag) => tag + FIT_TO_PAGE).replace('</worksheet>', (tag) => PAGE + tag);
}

function withRepeatedHeaders(book: string, sheetNames: string[]): string {
  const titles = sheetNames.map(
    (name, at) => `<definedName name="_xlnm.Print_Titles" localSheetId="${at}">'${name}'!$1:$1</definedName>`,
  );
  return book.replace('<definedNames/>', () => `<definedNames>${titles.join('')}</definedNames>`);
}

/** Prints each sheet in landscape, one page wide, with its header row on every page. */
export function printSetup(sheetNames: string[]): Feature<Blob> {
  return {
    files: {
      transform: {
        'xl/worksheets/sheet{id}.xml': { transform: withPageSetup },
        'xl/workbook.xml': { transform: (book: string): string => withRepeatedHeaders(book, sheetNames) },
      },
    },
  };
}
