import { PDFDocument, StandardFonts } from '@cantoo/pdf-lib';

/** A PDF with one page for each text. It has no dates in it, so the same texts give the same bytes. */
export async function pdfOf(pages: string[]): Promise<Buffer> {
  const document = await PDFDocument.create({ updateMetadata: false });
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const [index, text] of pages.entries()) {
    const page = document.addPage([595, 842]);
    if (!text) continue;
    page.drawText('Example District Council: Contract Procedure Rules (made up)', { font, size: 9, x: 72, y: 790 });
    page.drawText(text, { font, size: 11, lineHeight: 16, x: 72, y: 750, maxWidth: 450 });
    page.drawText(`Page ${index + 1} of ${pages.length}`, { font, size: 9, x: 72, y: 50 });
  }
  return Buffer.from(await document.save());
}
